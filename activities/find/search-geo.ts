import * as z from "zod";
import type { Question } from "../../catalog/find/judge-series.ts";
import { InputError } from "../../catalog/input-error.ts";
import { searchAddress } from "../../catalog/sources/addresses.ts";
import { list, quote } from "../../catalog/wording.ts";
import { keys } from "../../store/keys.ts";
import { type Hit, hitsCodec, type StoredHits } from "../../store/tables/geo.ts";
import { ContentError, DownloadError } from "../downloads/errors.ts";
import type { Finder } from "./finder.ts";
import { apiKey, mayPass, readPage } from "./ncbi-client.ts";

const IDS_PER_PAGE = 10_000;
/** NCBI takes 500, but each summary lists its samples. */
const SUMMARIES_PER_REQUEST = 200;
/** A series' id is this plus its number. */
const SERIES_IDS = 200_000_000;
/** About a minute in all: nothing can be done without the search. */
const RETRIES = { search: 6, summaries: 2 };
const COUNTS_FILTER = "rnaseq counts";

const phrases = z.array(z.string()).optional();
const pageSchema = z.object({
  esearchresult: z.object({
    count: z.coerce.number().int(),
    idlist: z.array(z.coerce.number().int()),
    warninglist: z.object({ quotedphrasesnotfound: phrases }).optional(),
    errorlist: z.object({ phrasesnotfound: phrases }).optional(),
  }),
});
const summariesSchema = z.object({ result: z.record(z.string(), z.unknown()) });
const summarySchema = z.object({ title: z.string(), gpl: z.coerce.string() });
const faultSchema = z.union([
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ esearchresult: z.object({ ERROR: z.string() }) }).transform(({ esearchresult }) => esearchresult.ERROR),
]);

export function searchTerm({ question, organism, minSamples }: Question): string {
  // In capitals, AND, OR and NOT would be operators.
  const words = question.replace(/\b(AND|OR|NOT)\b/g, (word) => word.toLowerCase());
  return [
    `(${/[:[\]()*/]/.test(words) ? `"${words}"` : words})`,
    "gse[ETYP]",
    `"${organism.replaceAll('"', "")}"[Organism]`,
    `${minSamples}:100000[n_samples]`,
    `("expression profiling by array"[DataSet Type] OR "${COUNTS_FILTER}"[Filter])`,
  ].join(" AND ");
}

/** The series that GEO lists now. Only new ones are summarised. While it does not answer, its last answer stands. */
export async function searchGeo(term: string, finder: Finder): Promise<StoredHits> {
  const { store, notice } = finder;
  const key = keys.search({ address: searchAddress("esearch"), term });
  const earlier = await store.find(key, hitsCodec);
  let numbers: number[];
  try {
    numbers = await seriesNumbers(term, finder);
  } catch (error) {
    const { message } = error as Error;
    if (!earlier || !mayPass(error))
      throw Object.assign(error as Error, { message: `GEO can't be searched: ${message}` });
    notice(
      `GEO can't be searched, so these are the series that it listed on ${earlier.searched.slice(0, 10)}: ${message}`,
    );
    return earlier;
  }
  const known = new Map(earlier?.hits.map((hit) => [hit.number, hit]));
  const found = { searched: new Date().toISOString(), hits: numbers.map((number) => known.get(number) ?? { number }) };
  const lacking = found.hits.filter(({ title }) => title === undefined);
  await store.write(key, hitsCodec, found);
  for (let first = 0; first < lacking.length; first += SUMMARIES_PER_REQUEST) {
    await summarise(lacking.slice(first, first + SUMMARIES_PER_REQUEST), finder);
    await store.write(key, hitsCodec, found);
  }
  return found;
}

async function seriesNumbers(term: string, finder: Finder): Promise<number[]> {
  const ids: number[] = [];
  for (let total = 1; ids.length < total; ) {
    const query = { term, retmax: String(IDS_PER_PAGE), retstart: String(ids.length) };
    const { esearchresult: page } = await ask("esearch", query, pageSchema, RETRIES.search, finder);
    // NCBI drops what it does not know and searches for the rest, which may be all of GEO.
    const unknown = [...(page.warninglist?.quotedphrasesnotfound ?? []), ...(page.errorlist?.phrasesnotfound ?? [])];
    const dropped = unknown.filter((phrase) => !phrase.includes(COUNTS_FILTER));
    if (dropped.length > 0)
      throw new InputError(
        `no series has ${list(dropped.map((phrase) => phrase.replaceAll('"', "")))}. Check the spelling.`,
      );
    if (unknown.length > 0)
      finder.notice("GEO no longer knows its filter for RNA-seq counts, so only arrays are found.");
    if (page.idlist.length === 0 && ids.length < page.count) throw new ContentError("its list of series ends early.");
    ids.push(...page.idlist);
    total = page.count;
  }
  const numbers = [...new Set(ids)].map((id) => id - SERIES_IDS);
  return numbers.filter((number) => number > 0 && number < SERIES_IDS / 2).sort((first, second) => first - second);
}

/** A summary only saves a request for its series, so one that fails is done without. */
async function summarise(hits: Hit[], finder: Finder): Promise<void> {
  const id = hits.map(({ number }) => SERIES_IDS + number).join();
  const reply = await ask("esummary", { id }, summariesSchema, RETRIES.summaries, finder).catch((error: unknown) =>
    mayPass(error) || error instanceof InputError ? undefined : Promise.reject(error),
  );
  for (const hit of hits) {
    const { data } = summarySchema.safeParse(reply?.result[SERIES_IDS + hit.number]);
    if (data) Object.assign(hit, { title: data.title, hasOnePlatform: /^\d+$/.test(data.gpl) });
  }
}

/** The key is added last, to an address that is never kept or shown. An error's body may hold it too. */
function ask<Reply>(
  utility: "esearch" | "esummary",
  query: Record<string, string>,
  schema: z.ZodType<Reply>,
  retries: number,
  { client }: Finder,
): Promise<Reply> {
  const [base, key, email] = [searchAddress(utility), apiKey(), process.env.NCBI_EMAIL];
  const asker = { tool: "matryoshka", ...(email && { email }), ...(key && { api_key: key }) };
  const address = `${base}?${new URLSearchParams({ db: "gds", retmode: "json", ...query, ...asker })}`;
  const server = new URL(base).host;
  return client
    .get(
      address,
      async (chunks) => {
        const page = await readPage(chunks, base);
        const body = parseJson(key ? page.replaceAll(key, "…") : page);
        const fault = faultSchema.safeParse(body).data;
        if (fault !== undefined) throw new DownloadError(`${server} answered ${quote(fault)}.`);
        const reply = schema.safeParse(body);
        if (reply.success) return reply.data;
        throw new ContentError(`${server} sent something other than the result.`);
      },
      retries,
    )
    .catch((error: Error) => {
      throw key && error.message.includes(" 400 ") ? new InputError(`${error.message} Is NCBI_API_KEY valid?`) : error;
    });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
