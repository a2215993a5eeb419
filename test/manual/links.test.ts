import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { filesIn } from "../support/command.ts";

const pagesIn = (folder) =>
  filesIn(folder)
    .filter((file) => file.endsWith(".md"))
    .map((file) => join(folder, file));
const PAGES = ["README.md", "CHANGELOG.md", ...pagesIn("docs"), ...pagesIn("examples")];

const prose = (page) => readFileSync(page, "utf8").replace(/```.*?```/gs, "");

/** A heading's anchor, as GitHub makes it. */
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w\- ]/g, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));

test("every relative link leads to a file, and to a heading in it", () => {
  const links = PAGES.flatMap(linksOf);
  expect(links.length).toBeGreaterThan(100);
  const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
});

test("the README leads to every page of the manual", () => {
  const listed = linksOf("README.md").map(({ target }) => target);
  expect(pagesIn("docs").filter((page) => !listed.includes(page))).toEqual([]);
});
