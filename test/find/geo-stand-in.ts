import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";

export const CHALLENGE = '<!doctype html>\n<html><head><base href="/recaptcha/challengepage/"></head></html>\n';
const SERIES_IDS = 200_000_000;

const line = (name, cells) => [name, ...cells.map((cell) => `"${cell}"`)].join("\t");
const thousand = (accession) => accession.replace(/\d{1,3}$/, "nnn");
export const matrixFolder = (accession) => `/geo/series/${thousand(accession)}/${accession}/matrix/`;

/**
 * A series is `{ accession, title, summary, design, types, relations, platforms }`. A platform is `{ id, samples, rows }`
 * and, each for all samples or as a list, `lines` (`!Sample_…`) and `characteristics`.
 */
export function matrixText(series, { id = "GPL1", samples, lines = {}, characteristics = {}, rows = [] }) {
  const { accession, title, summary = "", design = "", types = ["Expression profiling by array"] } = series;
  const each = (value) => samples.map((_, sample) => (Array.isArray(value) ? value[sample] : value));
  const usual = { title: samples, geo_accession: samples, type: "RNA", organism_ch1: "Homo sapiens", platform_id: id };
  return [
    ...Object.entries({ title, geo_accession: accession, summary, overall_design: design }).map(([name, text]) =>
      line(`!Series_${name}`, [text]),
    ),
    ...types.map((type) => line("!Series_type", [type])),
    ...(series.relations ?? []).map((relation) => line("!Series_relation", [relation])),
    "",
    ...Object.entries({ ...usual, data_row_count: rows.length, ...lines }).map(([name, value]) =>
      line(`!Sample_${name}`, each(value)),
    ),
    ...Object.entries(characteristics).map(([key, values]) =>
      line(
        "!Sample_characteristics_ch1",
        each(values).map((value) => `${key}: ${value}`),
      ),
    ),
    "!series_matrix_table_begin",
    line('"ID_REF"', samples),
    ...rows.map((row) => row.join("\t")),
    "!series_matrix_table_end\n",
  ].join("\n");
}

/**
 * GEO's search and file servers on loopback. Like NCBI it pages, and refuses more than 3 searches a second, or 10 with a
 * key, in a body that holds the key. Its web pages are all challenges. `faults` lists, by the end of a path, what
 * happens instead, one for each request.
 */
export async function geoStandIn(all, { pageSize = 10_000, faults = {} } = {}) {
  const geo = { series: new Map(), files: {}, faults, requests: [], throttled: 0, add };

  function add(series) {
    const { accession, platforms } = series;
    geo.series.set(SERIES_IDS + Number(accession.slice(3)), series);
    const names = platforms.map(({ id }) => `${accession}${platforms.length > 1 ? `-${id}` : ""}_series_matrix.txt.gz`);
    const folder = matrixFolder(accession);
    geo.files[folder] = `<html><pre>${names.map((name) => `<a href="${name}">${name}</a>\n`).join("")}</pre></html>`;
    for (const [index, platform] of platforms.entries()) {
      geo.files[folder + names[index]] = gzipSync(matrixText(series, platform), { level: 1 });
      if (!platform.counts) continue;
      const counts = `/geo/rnaseq_counts/${thousand(accession)}/${accession}_raw_counts_GRCh38.p13_NCBI.tsv.gz`;
      geo.files[counts] = gzipSync(platform.counts.map((row) => `${row.join("\t")}\n`).join(""));
    }
  }

  function esearch(query) {
    const [, words] = query.get("term").match(/^\("?(.*?)"?\) AND gse\[ETYP\]/);
    const everything = [...geo.series.keys()].reverse();
    const hits = everything.filter((id) => {
      const { title, summary } = geo.series.get(id);
      return `${title} ${summary}`.toLowerCase().includes(words.toLowerCase());
    });
    const isDropped = hits.length === 0 && query.get("term").startsWith('("');
    const ids = isDropped ? everything : hits;
    const start = Number(query.get("retstart"));
    const idlist = ids.slice(start, start + Math.min(pageSize, query.get("retmax") ?? 20)).map(String);
    const warning = isDropped && { warninglist: { quotedphrasesnotfound: [`"${words}"`] } };
    return { esearchresult: { count: String(ids.length), idlist, querytranslation: query.get("term"), ...warning } };
  }

  function esummary(query) {
    const uids = query.get("id").split(",");
    if (uids.length > 500) return { error: "Too many UIDs in request." };
    const summaries = uids.map((id) => {
      const { accession, title, summary, platforms } = geo.series.get(Number(id));
      const gpl = platforms.map((platform) => (platform.id ?? "GPL1").slice(3)).join(";");
      const samples = platforms.flatMap((platform) => platform.samples.map((own) => ({ accession: own, title: own })));
      return [id, { accession, title, summary, gpl, taxon: "Homo sapiens", n_samples: samples.length, samples }];
    });
    return { result: { uids, ...Object.fromEntries(summaries) } };
  }

  const server = createServer((request, response) => {
    const { pathname: path, searchParams: query } = new URL(request.url, "http://127.0.0.1");
    const [time, key] = [Date.now(), query.get("api_key")];
    const utility = { "/eutils/esearch.fcgi": esearch, "/eutils/esummary.fcgi": esummary }[path];
    geo.requests.push({ path, query, time, isSearch: Boolean(utility) });
    const fault = Object.entries(faults).find(([end, left]) => path.endsWith(end) && left.length > 0)?.[1];
    if (fault) return fault.shift()(response, { key, file: geo.files[path] });
    if (utility) {
      const lately = geo.requests.filter((earlier) => earlier.isSearch && earlier.time > time - 1000);
      if (lately.length <= (key ? 10 : 3)) return response.end(JSON.stringify(utility(query)));
      geo.throttled++;
      return tooMany(429)(response, { key });
    }
    if (/^\/geo\/(download|query)\//.test(path) && !query.has("format") && !query.has("view"))
      return challenge(response);
    return geo.files[path] ? response.end(geo.files[path]) : status(404)(response);
  });
  for (const series of all) add(series);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(geo, {
    env: { MATRYOSHKA_GEO_URL: `${url}/geo`, MATRYOSHKA_GEO_SEARCH_URL: `${url}/eutils` },
    close: () => server.close().closeAllConnections(),
  });
}

export const status = (code) => (response) => response.writeHead(code).end("<html><body>Error</body></html>");
export const challenge = (response) => response.end(CHALLENGE);
export const searchError = (response) => response.end('{"esearchresult":{"ERROR":"Search Backend failed"}}');
export const tooMany =
  (code) =>
  (response, { key }) =>
    response.writeHead(code).end(JSON.stringify({ error: "API rate limit exceeded", "api-key": key, count: "11" }));
/** Sends half of the file, and then nothing. */
export const halfOnly = (response, { file }) => response.write(file.subarray(0, file.length >> 1));
