import { geoFields } from "../../catalog/formats/geo-fields.ts";
import { proposeLabels } from "../../catalog/labeller/propose.ts";

const SAMPLES_A_GROUP = 4;

/**
 * Each key's values are parted by "|", one for each group of samples; a single value is that of all. "#" becomes the
 * sample's number.
 */
export function samplesOf(keys) {
  const columns = Object.entries(keys).map(([key, values]) => [key, values.split("|")]);
  const groups = Math.max(...columns.map(([, values]) => values.length));
  return Array.from({ length: groups * SAMPLES_A_GROUP }, (_, sample) =>
    columns.map(([key, values]) => {
      const value = (values[Math.floor(sample / SAMPLES_A_GROUP)] ?? values[0]).replace(/#(?!#)/g, `${sample + 1}`);
      if (key === "title") return ["title", value];
      return key === "source" ? ["source_name_ch1", value] : ["characteristics_ch1", `${key}: ${value}`];
    }),
  );
}

/** `text` is the title, the summary and the design, parted by "|". */
export function propose(question, text, keys, organism) {
  const [title, summary = "", design = ""] = text.split("|");
  return proposeLabels(question, { title, summary, design, organism, fields: geoFields(samplesOf(keys)) });
}

/** Such as "state: ill vs healthy in blood". */
export function brief({ status, cause, label, cases, controls, where, tissue }) {
  if (status !== "proposed") return `${status}: ${cause}`;
  const conditions = Object.entries(where).map(([key, values]) => ` [${key}=${values.join("+")}]`);
  return `${label}: ${cases.join("+")} vs ${controls.join("+")}${conditions.join("")}${tissue ? ` in ${tissue}` : ""}`;
}
