import { byAlias, type HumanGene } from "./human-genes.ts";

const MONTHS = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER".split(" ");
const DAY_MS = 86_400_000;
const EXCEL_DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel's day numbers of 2000 to 2039: it dates a symbol to the year in which the file was opened. */
const DAY_NUMBERS = { first: 36_526, last: 51_135 };

type MonthAndDay = [month: number, day: number];

/** The genes whose symbol, such as SEPT2, a spreadsheet would turn into this date. */
export function genesOfDate(text: string): HumanGene[] {
  const genes = readingsOf(text.toUpperCase()).flatMap(([month, day]) => {
    const spelt = (letters: number): HumanGene[] => byAlias().get(`${MONTHS[month]?.slice(0, letters)}${day}`) ?? [];
    // MARC1, MARCH1 and SEPT1 were official symbols; MAR1 was only ever a nickname.
    const official = [...spelt(5), ...spelt(4)];
    return official.length > 0 ? official : spelt(3);
  });
  return [...new Set(genes)];
}

function readingsOf(text: string): MonthAndDay[] {
  const named =
    text.match(/^X?(?<day>\d\d?)[-. ]+(?<month>[A-Z]{3,4})(-\d{2,4})?$/) ??
    text.match(/^(?<month>[A-Z]{3})[- ](?<day>\d\d)$/);
  if (named?.groups) {
    const { month, day } = named.groups;
    const position = MONTHS.findIndex((name) => name.startsWith(month));
    return position < 0 ? [] : [[position, Number(day)]];
  }
  const iso = text.match(/^20\d\d-(\d\d)-(\d\d)([T ].*)?$/);
  if (iso) return [[Number(iso[1]) - 1, Number(iso[2])]];
  const local = text.match(/^(\d\d?)[/.](\d\d?)[/.](20)?\d\d$/);
  if (local) {
    const [first, second] = [Number(local[1]), Number(local[2])];
    return [
      [first - 1, second],
      [second - 1, first],
    ];
  }
  if (!(Number(text) >= DAY_NUMBERS.first && Number(text) <= DAY_NUMBERS.last)) return [];
  const date = new Date(EXCEL_DAY_ZERO + Number(text) * DAY_MS);
  return [[date.getUTCMonth(), date.getUTCDate()]];
}
