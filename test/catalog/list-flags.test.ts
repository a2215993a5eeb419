import { Command } from "commander";
import { expect, test } from "vitest";
import { addSettingFlags, parseSettings } from "../../cli/flags.ts";

test("an id with a comma is one item of a list flag", () => {
  const command = addSettingFlags(new Command()).parse(["--set-aside", "liver:Smith\\, J, S2"], { from: "user" });
  expect(parseSettings(command.opts()).setAside).toEqual(["liver:Smith, J", "S2"]);
});
