import { sum } from "d3-array";
import { alignClasses, formContrasts, studyOf } from "../../catalog/contrasts.ts";
import { isSexTheQuestion } from "../../catalog/design/column-roles.ts";
import { InputError } from "../../catalog/input-error.ts";
import { CLIP } from "../../methods/panels/candidates.ts";
import { declaredClasses, type PanelModel } from "../../methods/panels/model.ts";
import { inWords } from "../../page/format.ts";
import { PANEL_SET } from "../panels/tables.ts";
import { panelOptions } from "../panels/tasks.ts";
import { type Kept, keptIn } from "../results.ts";
import { readSets } from "../sets/read-sets.ts";
import { sideOfCases } from "../signatures/match-signatures.ts";
import { headlineYardsticks } from "../signatures/wording.ts";
import { defineStep } from "../step.ts";
import { traitFigures } from "../traits/tables.ts";
import { verdictFigures } from "../verdict-figures.ts";
import { describeContrast } from "./figures.ts";
import { contrastFiles, jointModel, runFiles, studyNames } from "./files.ts";
import type { MemberParams } from "./load-member.ts";
import { type ContrastFigures, contrastFigures, REPLICATION, type StoredReplication } from "./tables.ts";
import { replicationTask } from "./task.ts";

/** How many of each array's SMs, and of its BGSs, are tried in the other studies. */
export const SETS_TRIED = 10;
/** The page has the panel's genes and this many more; `genes.csv` has all. */
const GENES_ON_PAGE = 200;

/** Every two arrays are searched for shared samples, and try each other's panels. */
const SECONDS = { fixed: 0.3, perValue: 4e-7, perPair: 0.1 };
/** Values are held in single precision, and twice where samples are dropped. A gene has its moments, name and effects. */
const BYTES = { perValue: 8, perGene: 300 };

/** The first that a study has is given as the reason. */
const WHY_NOT_LEARNED_FROM = [
  ["confounded", "its classes were confounded"],
  ["swapped", "its labels looked swapped"],
  ["disagrees", "it disagreed with the other studies"],
  ["preselected", "its genes had been chosen with its labels"],
] as const;

/** Arrays are named by their place in `arrays`. `studyNames` goes with each gene's `effects`. */
export type ContrastPage = ContrastFigures &
  Pick<StoredReplication, "leftOut" | "pooledStudies" | "trainedOn" | "genes" | "transfers" | "shared"> & {
    title: string;
    jointPanel: StoredReplication["panel"];
    studyNames: string[];
    genesPooled: number;
    /** panel.json. */
    model?: PanelModel;
  };

export const replicationStep = defineStep({
  name: "replication",
  scope: "group",
  outcomes: ["two-classes"],
  chosen: "by default",
  follows: ["sm", "bgs", "panels", "traits", "verdict"],
  // With its panel, an array is also judged confounded or not.
  needs: () => ["panels"],
  options: { panelSize: panelOptions.panelSize },
  figures: { ...verdictFigures, ...traitFigures, ...contrastFigures },
  groups: (members) =>
    formContrasts(members.map((member) => ({ ...member.array, member }))).map(({ title, arrays }) => ({
      title,
      arrays: arrays.map(({ member }) => member),
    })),
  seconds: (arrays) =>
    SECONDS.fixed +
    SECONDS.perValue * sum(arrays, ({ sampleCount, geneCount }) => sampleCount * geneCount) +
    SECONDS.perPair * arrays.length ** 2,
  bytesHeld: ({ sampleCount, geneCount }) => geneCount * (BYTES.perGene + BYTES.perValue * sampleCount),
  async gather({ arrays, panelSize }, { context, keep }) {
    const alignment = alignClasses(arrays.map(({ array }) => array));
    if ("question" in alignment) throw new InputError(alignment.question);
    const members: MemberParams[] = [];
    for (const [index, { array, figures, results }] of arrays.entries()) {
      // Without a p, the classes follow from the columns that the user adjusted for.
      const isExplained = !!figures.adjustment?.cases && figures.adjustment.p === undefined;
      const isConfounded = figures.verdict === "confounded" || isExplained;
      members.push({
        ...array,
        study: studyOf(array),
        isFlipped: alignment.isFlipped[index],
        flaw: isConfounded ? "confounded" : array.preselected ? "preselected" : undefined,
        ...(await ownScores(keptIn(context.store, results))),
      });
    }
    const signatures = [...new Set(arrays.flatMap(({ array }) => array.signatures ?? []))];
    const cases =
      signatures.length > 0
        ? sideOfCases(
            declaredClasses(alignment),
            arrays.map(({ array }) => array.assay),
          )
        : undefined;
    const isAboutSex = arrays.some(({ array }) =>
      isSexTheQuestion(alignment.classes, array.reading?.find(({ role }) => role === "class")?.names[0]),
    );
    const result = await keep(REPLICATION, replicationTask, { members, panelSize, signatures, cases, isAboutSex });
    const described = arrays.map(({ array, figures }, index) => ({
      ...array,
      flaw: members[index].flaw,
      differsIn: figures.goesWithClass ?? [],
    }));
    const yardsticks = headlineYardsticks(result.yardsticks?.all ?? []);
    return {
      contrast: { ...describeContrast(result, described, alignment.classes), control: alignment.control, yardsticks },
    };
  },
  files: contrastFiles,
  runFiles,
  async page({ title, figures: { contrast }, read }): Promise<{ contrast?: ContrastPage }> {
    const [result] = await read(REPLICATION);
    if (!contrast) return {};
    const { leftOut, pooledStudies, trainedOn, genes, transfers, shared } = result;
    return {
      contrast: {
        ...contrast,
        title,
        leftOut,
        pooledStudies,
        trainedOn,
        transfers,
        shared,
        yardsticks: result.yardsticks?.all,
        jointPanel: result.panel,
        genes: genes.filter(({ gene }, rank) => rank < GENES_ON_PAGE || contrast.panel.includes(gene)),
        genesPooled: genes.length,
        studyNames: studyNames(result, contrast),
        model: jointModel(result, title, contrast),
      },
    };
  },
  methods: ({ groups }) => ({
    evidence: [
      groups.some(({ figures }) => figures?.contrast?.verdict) &&
        "Where independent studies asked one question, their genes were matched by name and standardised within each study, and a joint panel was chosen. Each study in turn was left out, and tested the panel chosen from the others. Single genes' effects (Hedges' g) were pooled in a random-effects model.",
      groups.some(({ figures }) => figures?.contrast?.p !== undefined) &&
        "A panel's genes had to be measured in two studies and in half of them. That more than one study has the signal was tested by permuting the labels within each study.",
      groups.some(({ figures }) => figures?.contrast?.yardsticks?.length) &&
        "In each left-out study the panel was also compared with those simpler scores, and the differences in AUC were averaged over the studies.",
      ...groups.map(({ title, figures }) => {
        const others = figures?.contrast?.arrays.filter(({ isLearnedFrom }) => isLearnedFrom === false) ?? [];
        const named = others.map(({ dataset, findings }) => {
          const reason = WHY_NOT_LEARNED_FROM.find(([finding]) => findings.includes(finding));
          return reason ? `${dataset} (${reason[1]})` : dataset;
        });
        return others.length > 0 && `The joint panel of ${title} did not learn from ${inWords(named)}.`;
      }),
    ],
  }),
});

async function ownScores(kept: Kept): Promise<Pick<MemberParams, "panel" | "sets">> {
  const [panelSet] = await kept.read(PANEL_SET);
  return {
    panel: (panelSet?.panels[0]?.genes ?? []).map(({ gene, coefficient, lower, upper }) => ({
      gene,
      weight: (coefficient * (upper - lower)) / (2 * CLIP),
    })),
    sets: (await readSets(kept)).filter(({ type, set }) => type === 1 && set <= SETS_TRIED),
  };
}
