import type { Field } from "../dataset.ts";
import { quote } from "../wording.ts";
import { nameKey } from "./column-names.ts";
import { isMissing } from "./number-reader.ts";
import { type Column, cellText, type Table } from "./table.ts";

/** A column that says yes or no of each row, such as MaxQuant's "Reverse" and Agilent's "ControlType". */
const FLAG =
  /^((\w+ )?is ?|potential )?(reversed?|decoy|contaminants?|only identified by site|control ?type|spike ?in)$|^is ?control$/;
const NO = /^(0|0\.0|f|false|n|no|-)$/i;
/** A column that says which of these each row is, in full or by its first letter. */
const TARGET_OR_DECOY = /^(?=.*target)(?=.*decoy)((target|decoy|contaminant|or)[ /]?)+$/;
const DECOY = /^(d|c|decoy|contaminant)$/;
/** A column that sorts the rows into kinds, such as NanoString's "CodeClass". */
const KIND =
  /^((code|probe|set|feature|target|gene|reporter|spot|row|protein|assay|analyte|control|bio) ?)*(class|type|category|status)( name)?$/;
const MEASURED = /^endogenous\d*$/;
const HOUSEKEEPING = /^(house ?keep(ing|er)|reference|endogenous control)( genes?| controls?)?$/;
const CONTROL =
  /^(pos(itive)?|neg(ative)?|spike ?in|ercc|ligation|purification|decoy|contaminant|blank)( ?\d+)?$|^normgene\b/;
/** A gene's function may be "cell cycle control", or "control of growth". */
const NAMED_CONTROL =
  /^((pos|neg|spike|hyb|internal|external|background|isotype|label|extraction|amplification)\w*( in)? ?)?(control|ctrl)s?\b(?! of)/;
/** Search engines mark decoys and contaminants in the id, and NanoString its controls. */
const MARKED_ID = /^(REV__|CON__|DECOY_|rev_(sp|tr)\||contam_|(POS|NEG)_[A-H](\([\d.]+\))?$)/;

export const isFlagColumn = ({ key }: Column): boolean => FLAG.test(key) || TARGET_OR_DECOY.test(key);

export function mayMarkRows(column: Column): boolean {
  return (
    isFlagColumn(column) || KIND.test(column.key) || column.cells.some((cell) => MEASURED.test(nameKey(cellText(cell))))
  );
}

/** What a table says of its own rows. */
export function findMarks(ids: string[], columns: Field[]): Pick<Table, "marked" | "stated"> {
  const marked = new Map<number, string>();
  let stated: Table["stated"];
  for (const [row, id] of ids.entries()) if (MARKED_ID.test(id)) marked.set(row, "marked in the id");
  for (const { name, values } of columns) {
    const keys = new Map([...new Set(values)].map((value) => [value, nameKey(value)]));
    const rowsWhere = (test: (value: string, key: string) => boolean): number[] => {
      const passing = new Set([...keys].flatMap(([value, key]) => (test(value, key) ? value : [])));
      return [...values.keys()].filter((row) => passing.has(values[row]));
    };
    const [isFlag, namesDecoys] = [FLAG, TARGET_OR_DECOY].map((form) => form.test(nameKey(name)));
    const isPanel = [...keys.values()].some((key) => MEASURED.test(key));
    const controls = rowsWhere((value, key) => {
      if (isFlag) return !isMissing(value) && !NO.test(value);
      if (namesDecoys) return DECOY.test(key);
      return (
        CONTROL.test(key) || NAMED_CONTROL.test(key) || (isPanel && /control|ctrl/.test(key) && !HOUSEKEEPING.test(key))
      );
    });
    // A word that most rows have, such as a strand's "positive", means something else.
    if (!isPanel && controls.length >= ids.length / 2) continue;
    for (const row of controls) marked.set(row, `marked in ${quote(name)}`);
    if (!isPanel) continue;
    const housekeeping = rowsWhere((_, key) => HOUSEKEEPING.test(key)).map((row) => ids[row]);
    stated = {
      by: `the column ${quote(name)}`,
      isTargeted: true,
      ...(housekeeping.length > 0 && { referenceGenes: housekeeping }),
    };
  }
  return { marked, ...(stated && { stated }) };
}
