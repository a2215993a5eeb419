import pMap from "p-map";
import type { Entry } from "../../catalog/entry.ts";
import type { NamedEntry } from "../../catalog/expand-sources.ts";
import { countOnce } from "../../catalog/find/count-once.ts";
import type { Search } from "../../catalog/find/finding.ts";
import {
  type Finding,
  type JudgedSeries,
  judgeSeries,
  leftOut,
  type Question,
  type SeriesFile,
} from "../../catalog/find/judge-series.ts";
import { detectFormat } from "../../catalog/formats/detect-format.ts";
import { readSeriesHead } from "../../catalog/formats/series-head.ts";
import { inFile } from "../../catalog/in-file.ts";
import { InputError } from "../../catalog/input-error.ts";
import { parseGeo } from "../../catalog/sources/geo.ts";
import { sourceKind } from "../../catalog/sources/source-kind.ts";
import { ChallengeError, NotFoundError } from "../downloads/errors.ts";
import type { Finder } from "./finder.ts";
import { mayPass } from "./ncbi-client.ts";
import { readHeads, remoteHead } from "./read-heads.ts";
import { searchGeo, searchTerm } from "./search-geo.ts";

/** As many as a run downloads from one server. */
const AT_ONCE = 2;
/** Fewer say little alone or together, and most such series are experiments on cultures. */
const MIN_SAMPLES = 10;

/** The causes that asking again may remove. */
export const UNREAD = { fault: "could not be read", challenge: "NCBI answered with a challenge" };

interface Candidate {
  accession: string;
  title?: string;
  read(): Promise<SeriesFile[]>;
}

type Limits = Pick<Entry, "organism" | "minSamples">;

const asking = (question: string, { organism, minSamples }: Limits, fewest: number): Question => ({
  question,
  organism: organism ?? "Homo sapiens",
  minSamples: minSamples ?? fewest,
});

/** Searches GEO, and judges every series that it lists. */
export async function findInGeo(
  question: string,
  limits: Limits,
  finder: Finder,
): Promise<Omit<Search, "series"> & { series: Finding[] }> {
  const asked = asking(question, limits, MIN_SAMPLES);
  const term = searchTerm(asked);
  const { searched, hits } = await searchGeo(term, finder);
  const candidates = hits.map(({ number, title, hasOnePlatform = false }) => {
    const accession = `GSE${number}`;
    return { accession, title, read: () => geoFiles(accession, hasOnePlatform, finder) };
  });
  return { question, term, searched, series: await judgeAll(asked, candidates, finder) };
}

/** Judges these series, and makes no search. */
export function findAmong(question: string, limits: Limits, given: NamedEntry[], finder: Finder): Promise<Finding[]> {
  const candidates = given.map((entry) => ({
    accession: entry.accession ?? entry.name.match(/^GSE\d+/)?.[0] ?? entry.name,
    read: () => givenFiles(entry, finder),
  }));
  return judgeAll(asking(question, limits, 1), candidates, finder);
}

/** A series that can't be read is left out, with the reason, and costs the others nothing. */
async function judgeAll(asked: Question, candidates: Candidate[], finder: Finder): Promise<Finding[]> {
  const judged = new Map<Candidate, JudgedSeries[]>();
  async function judge(candidate: Candidate, isLastTurn: boolean): Promise<void> {
    try {
      judged.set(
        candidate,
        (await candidate.read()).map((file) => judgeSeries(asked, file)),
      );
    } catch (error) {
      if ((error as Error).name === "StoreError") throw error;
      // NCBI answers 404 for files that it has, too.
      if (!isLastTurn && (mayPass(error) || error instanceof NotFoundError)) return;
      const { accession, title = "" } = candidate;
      const cause = error instanceof ChallengeError ? UNREAD.challenge : UNREAD.fault;
      const findings = [
        leftOut({ accession, title }, { cause, why: `It could not be read: ${(error as Error).message}` }),
      ];
      judged.set(candidate, [{ accession, samples: [], superSeries: [], findings }]);
    }
    finder.progress(judged.size, candidates.length);
  }
  for (const isLastTurn of [false, true]) {
    const waiting = candidates.filter((candidate) => !judged.has(candidate));
    await pMap(waiting, (candidate) => judge(candidate, isLastTurn), { concurrency: AT_ONCE });
  }
  return countOnce(candidates.flatMap((candidate) => judged.get(candidate) ?? []));
}

async function geoFiles(accession: string, hasOnePlatform: boolean, finder: Finder): Promise<SeriesFile[]> {
  return (await readHeads(accession, hasOnePlatform, finder)).map(({ platform, heads }) => {
    const name = platform ? `${accession}-${platform}` : accession;
    return { source: `geo:${name}`, name, accession, heads };
  });
}

async function givenFiles({ source, name, accession }: NamedEntry, finder: Finder): Promise<SeriesFile[]> {
  if (source.startsWith("geo:GSE")) {
    const wanted = parseGeo(source);
    const files = await geoFiles(wanted.accession, false, finder);
    const chosen = files.filter((file) => !wanted.platform || files.length === 1 || file.source === source);
    if (chosen.length === 0) throw new InputError(`it has no platform ${wanted.platform}.`);
    return chosen;
  }
  const kind = sourceKind(source);
  const isMatrix =
    kind === "url" ||
    (kind === "file" && (await inFile({ name }, () => detectFormat({ path: source, name }))) === "series-matrix");
  if (!isMatrix) throw new InputError("find reads series matrices. Give a series as geo:GSE…, or its matrix file.");
  const head = await (kind === "url" ? remoteHead(source, finder) : inFile({ name }, () => readSeriesHead(source)));
  const short = name.replace(/_series_matrix$/, "");
  return [{ source, name: short, accession: accession ?? head.about.geo_accession[0] ?? short, heads: [head] }];
}
