import { groups, sum } from "d3-array";
import { METHOD_NAMES } from "../../discriminant/compare/method-names.ts";

// Where each cell of the page stands in the export. By a table's label, a function of the view gives:
// - `rows`: the export's rows. A table with no download shows them in this order.
// - `key`: the download's columns that name a row.
// - `saved` and `shown`: for a download's column or a heading, the export's columns, or a function of the row.
//   A column or heading that is named as in the export needs no entry.

const withLimits = (name, stem = name) => `${name} ${stem}_lower ${stem}_upper`;
const outwards = (row, stem) => [Math.floor(row[`${stem}_lower`]), Math.ceil(row[`${stem}_upper`])];
const heldOut = (row) => (row.balanced_error ? [row.balanced_error, ...outwards(row, "balanced")] : []);
const range = (lower, upper) => (lower === "" || lower === upper ? [upper] : [lower, upper]);
const mnm = (row) => range(row.mnm_lower, row.mnm);
const setName = ({ kind, set, type }) => `${kind.toUpperCase()} ${type === "2" ? "leftover" : set}`;
const commas = (column) => (row) => row[column].replaceAll("; ", ", ");
const ifSignal = (column) => (row) => (row.verdict === "signal" ? row[column] : "");
const ifTrusted = (row) => (["replicates", "mixed"].includes(row.verdict) ? row.panel : "");
const prefixed = (prefix, row = {}) =>
  Object.fromEntries(Object.entries(row).map(([key, cell]) => [prefix + key, cell]));
const renamed = (row, from, to) =>
  Object.fromEntries(Object.entries(row).map(([key, cell]) => [key.replace(from, to), cell]));
/** Words that may hold a number, and state no figure. */
const WORDS = null;

function foldChange({ log2_fold_change: change }) {
  const times = 2 ** Math.abs(change);
  return change ? (times < 10 ? times : Number(times.toPrecision(2))) : "";
}

const aucAlone = ({ auc }) => Number(Math.max(auc, 1 - auc).toPrecision(7));

const yardsticks = (rows) => ({
  rows,
  key: "kind name",
  shown: {
    Yardstick: ({ kind, genes, genes_found, sets_reaching_panel }) =>
      ({ "best gene": [], signature: [genes_found, genes] })[kind] ?? [genes > 1 ? genes : "", sets_reaching_panel],
    "Its AUC": "auc",
    "The panel's": "panel_auc",
    Difference: withLimits("difference"),
  },
});

const pooledGenes = (rows) => ({
  rows,
  key: "gene",
  saved: { lower: "effect_lower", upper: "effect_upper", heterogeneity: "i2", studies: commas("measured_in") },
  shown: {
    Effect: withLimits("effect"),
    Studies: (row) => [row.studies, Object.keys(row).filter((column) => column.startsWith("se:")).length],
    "Disagreement %": "i2",
  },
});

/** A row for each `class`, with a cell under `heading(predicted)`. */
const confusion = (rows, value, first, heading) => ({
  rows: groups(rows, (row) => row.class).map(([name, own]) => ({
    class: name,
    ...Object.fromEntries(own.map((row) => [heading(row.predicted), row[value]])),
  })),
  shown: { [first]: "class" },
});

const measures = (row) => ({
  "Held-out concordance": withLimits("concordance"),
  "Held-out correlation": withLimits("correlation"),
  "Held-out balanced error": withLimits("balanced_error", "balanced"),
  "Held-out hazard ratio per SD": withLimits("hazard_ratio"),
  "Held-out mean absolute error": withLimits("absolute_error"),
  "Held-out error": heldOut,
  "Held-out plain error": withLimits("error"),
  [`${row.class1} called right`]: withLimits("sensitivity"),
  [`${row.class2} called right`]: withLimits("specificity"),
});

function flow({ top }) {
  const rows = top("summary.csv").map((row) => {
    const reading = top("reading.csv", { dataset: row.dataset });
    const leftOut = reading.filter(({ role, why }) => role === "left out" && why.startsWith("samples "));
    const used =
      top(`arrays/${row.array}/whole-table.csv`).length || top(`arrays/${row.array}/panel-scores.csv`).length;
    const [found, gone] = [reading.find(({ role }) => role === "samples").count, sum(leftOut, (own) => own.count)];
    return { ...row, in_the_table: found, left_out: gone, in_other_classes: found - gone - used, used };
  });
  return {
    rows,
    key: "array",
    saved: { independent: "patients" },
    shown: { Independent: "patients", "Why left out": WORDS },
  };
}

const ofArrays = ({ top }) => ({
  rows: top("summary.csv"),
  key: "array",
  saved: { panel: ifSignal("panel"), best_panel: ifSignal("panel"), best_gene: ifSignal("best_gene") },
  shown: {
    Array: (row) => (row.n1 ? [row.dataset, row.class1, row.class2, row.n1, row.n2] : WORDS),
    Verdict: ({ verdict }) => (verdict === "none" ? "No signal" : verdict),
    Panel: (row) => (row.panel_size > 10 ? WORDS : ifSignal("panel")(row).split("; ")),
    "Held-out error %": (row) =>
      row.n1 && row.holdout_auc ? [row.holdout_balanced_error, ...outwards(row, "holdout_balanced")] : [],
    "Held-out performance": (row) =>
      row.n1
        ? []
        : ["concordance", "correlation", "balanced"].flatMap((name) =>
            [name, `${name}_error`, `${name}_lower`, `${name}_upper`].map((own) => row[`holdout_${own}`] ?? ""),
          ),
    q: "chance_q",
    Variables: "genes",
    LSD1: (row) => [row.lsd1, row.sms_estimated && row.sms],
    "by chance": "lsd1_chance",
    LSD2: (row) => [row.lsd2, row.bgss_estimated && row.bgss],
    "by chance 2": "lsd2_chance",
    "MinM2 %": "min_m2",
    LSD: (row) => [row.lsd, ...(row.lsd === "false" ? mnm(row) : [])],
    SMs: "sms sms_estimated",
    BGSs: "bgss bgss_estimated",
    Models: ({ array }) => top("models.csv", { array }).length,
    "LSD models": ({ array }) => top("models.csv", { array, lsd: "true" }).length,
    "Proven models": ({ array }) => top("models.csv", { array }).filter((row) => row.mnm === row.mnm_lower).length,
    "Best M2 %": ({ array }) => top("models.csv", { array, best: "true" })[0].m2,
    "Compared sets": ({ array }) => top("compare.csv", { array, method: "ldf" }).length || "",
    "Accuracy %": ({ array }) => top("diagnosis.csv", { array, classifier: "consensus" })[0].accuracy,
  },
});

const ofEach = ({ top }, file, filter) =>
  top("summary.csv", { verdict: "signal" }).flatMap(({ array }) =>
    top(`arrays/${array}/${file}`, filter).map((row) => ({ array, ...row })),
  );

const leftOutOf = (own) => own("left-out.csv").map((row) => renamed(row, /^balanced_(?!error)/, "balanced_error_"));

const series = ({ top }) => ({
  rows: top("series.csv"),
  key: "series",
  saved: { series: "accession" },
  shown: { Series: "accession" },
});

/** No file has a BGS's scores, so they are made from its plane and the input. */
function scoresOf({ top, own, set, input }) {
  if (set.kind === "sm")
    return own("signal.csv").map((row) => ({ sample: row.samples, class: row.type, score: row[`SM${set.set}`] }));
  const [{ intercept }] = own("sets.csv", set);
  return top(input).map((row) => ({
    sample: row.samples,
    class: row.type,
    score: +intercept + sum(own("genes.csv", set), ({ gene, coefficient }) => coefficient * row[gene]),
  }));
}

export const TABLES = {
  Arrays: ofArrays,
  Contrasts: ({ top }) => ({
    rows: top("contrasts.csv"),
    key: "contrast",
    saved: { joint_panel: ifTrusted, watch_for: "notes" },
    shown: { "Error in a new study %": "balanced_error", "Joint panel": (row) => ifTrusted(row).split("; ") },
  }),
  "Outcomes across studies": ({ top }) => ({
    rows: top("pooled.csv"),
    key: "contrast",
    saved: { joint_panel: ifTrusted },
    shown: { "Hazard ratio": withLimits("hazard_ratio"), "Joint panel": (row) => ifTrusted(row).split("; ") },
  }),
  "The series found in GEO": series,
  "Samples from found to used": flow,
  Terms: () => undefined,
  Options: () => undefined,

  "The gene in each array": ({ top, gene }) => ({
    rows: top("summary.csv").flatMap(({ array, verdict }) => {
      const [evidence] = top(`arrays/${array}/gene-evidence.csv`, { gene });
      const [panel] = top(`arrays/${array}/panels.csv`, { gene });
      const [sm, bgs] = ["sm", "bgs"].map((kind) => top(`arrays/${array}/genes.csv`, { kind, gene })[0]?.set ?? "");
      const own = { ...evidence, array, verdict, panel: panel?.panel, sm, bgs, probe: evidence?.gene };
      // Only two classes have a fold change here, and a difference stands in where that is unknown.
      if (!evidence?.auc) own.log2_fold_change = "";
      if (!evidence?.auc || own.log2_fold_change) own.difference = "";
      return array.startsWith("GSE") ? [] : own;
    }),
    key: "array",
    saved: { hazard_ratio_per_sd: "hazard_ratio", verdict: (row) => row.verdict || "no verdict" },
    shown: {
      Array: WORDS,
      Verdict: WORDS,
      "Fold change": (row) => (row.difference ? Math.abs(row.difference) : foldChange(row)),
      "Hazard ratio per SD": "hazard_ratio",
      "Held by": ({ verdict, panel, sm, bgs }) =>
        ["signal", ""].includes(verdict) ? [panel && `Panel ${panel}`, sm && `SM ${sm}`, bgs && `BGS ${bgs}`] : [],
    },
  }),

  "The joint panel's genes": ({ own }) => {
    const { rows, key, saved, shown } = pooledGenes(own("panel.csv"));
    if (!("effect" in rows[0]))
      return {
        rows: rows.map((row) => ({ ...row, ...renamed(row, "coefficient_", "for_") })),
        key,
        shown: { "Hazard ratio": withLimits("hazard_ratio"), "Disagreement %": "heterogeneity" },
      };
    return { rows, key, saved, shown: { ...shown, "Chosen again": (row) => [row.times_chosen, row.studies] } };
  },
  "The surest genes": ({ own }) => pooledGenes(own("genes.csv")),
  "Left-out studies": ({ top, own, contrast }) => ({
    rows: [...top("replication.csv", { contrast }), ...leftOutOf(own)],
    key: "study",
    saved: {
      study: "array",
      joint_genes: (row) => row.joint_genes ?? row.joint_panel_genes,
      "genes_in_the_others'_panel": "panel_size",
      "the_others'_panel": "panel",
    },
    shown: {
      Study: (row) => (row.dataset ? [row.dataset, row.samples] : row.array),
      "Error %": withLimits("balanced_error"),
      AUC: withLimits("auc"),
      "Left-out concordance %": withLimits("concordance"),
      "Left-out balanced error %": withLimits("balanced_error"),
      "Left-out correlation": withLimits("correlation"),
      "Joint genes": (row) => row.joint_genes ?? row.joint_panel_genes,
      "Genes in the others' panel": "panel_size",
      "The others' panel": commas("panel"),
    },
  }),
  "Study by study"({ own }) {
    const dataset = (column) => (row) => row[column].split(".")[0];
    const genes = (row) => (row.kind === "panel" ? "Panel" : setName(row));
    const [chosen_in, tested_in] = [dataset("trained_on"), dataset("scored_in")];
    const genes_measured_there = (row) => `${row.genes_found} of ${row.genes}`;
    return {
      rows: own("study-by-study.csv"),
      key: "chosen_in genes tested_in",
      saved: { chosen_in, tested_in, genes, genes_measured_there, error: "balanced_error" },
      shown: { Genes: genes, "Genes measured there": genes_measured_there, "Error %": "balanced_error" },
    };
  },
  Yardsticks: ({ own }) => yardsticks(own("signatures.csv").filter((row) => !row.left_out)),

  "The panel's genes": ({ own }) => ({
    rows: own("panels.csv", { panel: "1" }),
    key: "position",
    saved: { symbol: (row) => row.symbol || row.gene, auc_alone: aucAlone, description: WORDS },
    shown: {
      Gene: WORDS,
      "Fold change": foldChange,
      Difference: (row) => Math.abs(row.difference),
      "AUC alone": aucAlone,
      "Chosen again": "folds_chosen folds",
      "Stand-ins": WORDS,
    },
  }),
  Panels: ({ own }) => ({
    rows: own("panel-errors.csv"),
    shown: {
      "Held-out error %": heldOut,
      "Held-out concordance %": withLimits("concordance"),
      "Held-out balanced error %": withLimits("balanced_error", "balanced"),
      "Held-out correlation": withLimits("correlation"),
      Genes: WORDS,
    },
  }),
  "Held-out confusion matrix": ({ own }) =>
    confusion(own("confusion.csv"), "percent", "True class", (name) => `called_${name}`),
  "Errors on the cohort": ({ top, array }) => ({
    rows: top("cohorts.csv", { array }),
    shown: { Rule: "classifier", "95% interval": "error_lower error_upper" },
  }),
  "Yardsticks on the cohort": ({ top, array }) => yardsticks(top("cohort-signatures.csv", { array })),
  "The cohort's samples": ({ top, array }) => ({
    rows: groups(top("predictions.csv", { array }), (row) => row.position).map(([, rules]) =>
      Object.assign(
        { sample: rules[0].sample, label: rules[0].class, score: rules[0].score },
        ...rules.map(({ classifier, predicted, correct, confidence }) => ({
          [classifier]: predicted,
          ...prefixed(`${classifier}_`, { right: correct, support: confidence }),
        })),
      ),
    ),
    key: "sample",
    shown: {
      Event: "label",
      "True value": "label",
      Right: (row) => row.panel_right ?? row.vote_right,
      Support: (row) => row.panel_support ?? row.vote_support,
      "Right 2": "vote_right",
      "Support 2": "vote_support",
    },
  }),
  "Genes that could not be used": ({ own }) => ({
    rows: own("cohort-genes.csv").filter((row) => row.problem),
    key: "gene",
  }),
  Batches: ({ own, summary }) => ({
    rows: own("batches.csv"),
    key: "batch",
    shown: { [summary.class1]: "n1", [summary.class2]: "n2" },
  }),
  Copies: ({ own }) => ({
    rows: groups(own("copies.csv"), (row) => row.group).map(([group, rows]) => ({
      group,
      samples: rows.map((row) => `${row.sample} (${row.class})`).join(", "),
      labels_differ: rows[0].mixed_classes,
    })),
    key: "group",
  }),
  "Other columns": ({ own, summary }) => ({
    rows: own("traits.csv"),
    key: "column",
    saved: { class1: "in_class1", class2: "in_class2" },
    shown: {
      "Goes with the class": (row) => (row.goes_with_class === "true" ? row.class_q : "no sign"),
      "Goes with the panel": (row) => (row.goes_with_score === "true" ? row.score_q : []),
      [`In ${summary.class1}`]: "in_class1",
      [`In ${summary.class2}`]: "in_class2",
    },
  }),
  "Held-out errors": ({ own }) => ({
    rows: own("holdout.csv"),
    shown: { Rule: WORDS, "95% interval": (row) => outwards(row, "balanced"), "Plain error %": "error" },
  }),
  "Counts beside chance": ({ summary }) => ({
    rows: ["lsd1", "lsd2"].map((name) => ({
      count: name,
      real_labels: summary[name],
      shuffled_labels: summary[`${name}_chance`],
      over_seeds: `${summary[`${name}_least`]} to ${summary[`${name}_greatest`]}`,
    })),
  }),
  "Gene sets": ({ own }) => ({
    rows: own("sets.csv").map(({ kind, set, ...row }) => ({
      ...row,
      set: setName({ kind, set, ...row }),
      ratiosv: row.ratio_sv,
      cohort_error: own("cohort-sets.csv", { kind, set })[0]?.error,
    })),
    key: "set",
    shown: { Genes: WORDS },
  }),
  "Atypical samples": ({ own }) => ({
    rows: own("samples.csv", { atypical: "true" }),
    shown: {
      "Clustered with the other class": (row) =>
        row.clustered_sets > 0 ? [row.with_other_class, row.clustered_sets] : [],
      "Misjudged when held out": "holdout_against holdout_sets",
    },
  }),
  "DF sets": ({ own }) => {
    const positions = (row) => `${row.first_position} to ${row.last_position}`;
    return {
      rows: own("df-sets.csv").map((row) => ({ ...row, block: row.set, positions: positions(row) })),
      key: "block",
    };
  },

  "The set's genes": ({ own, set }) => ({
    rows: own("genes.csv", set).map((row) => ({
      ...own("intervals.csv", { ...set, position: row.position })[0],
      ...row,
      intercept: own("sets.csv", set)[0].intercept,
    })),
    key: "position",
    saved: { mean_of_refits: "mean", "95%_interval": WORDS },
    shown: { "Mean of refits": "mean", "95% interval": "lower upper" },
  }),
  "The samples' scores": (view) => ({
    rows: [...scoresOf(view), ...view.own("cohort-scores.csv", view.set)],
    key: "sample",
    // The page holds them in single precision.
    digits: 6,
  }),
  "Method1's errors": ({ own, set }) => ({ rows: own("method1.csv", set) }),

  Models: ({ top, array }) => ({
    rows: top("models.csv", { array }).map((row) => ({ ...row, variables: commas("names")(row) })),
    key: "variables",
    saved: { m1_interval: WORDS, m2_interval: WORDS },
    shown: { MNM: mnm, "M1 interval": "m1_lower m1_upper", "M2 interval": "m2_lower m2_upper" },
  }),
  Hyperplane: ({ top, own, array }) => ({
    rows: own("model-coefficients.csv", { variables: top("models.csv", { array, best: "true" })[0].variables }),
    shown: { Term: (row) => row.gene || row.term, "Mean of refits": "mean", "95% interval": "lower upper" },
  }),
  Discriminants: ({ top, array }) => ({
    rows: top("compare.csv", { array }).filter(({ set }) => set <= 1),
    saved: { "non-zero_coefficients": "non_zero", on_the_boundary: "on_boundary", discriminant: WORDS },
    shown: {
      Discriminant: WORDS,
      NM: (row) => range(row.nm_lower, row.nm),
      "On the boundary": "on_boundary",
      "Non-zero coefficients": "non_zero",
    },
  }),
  "NM on each set": ({ top, array }) => ({
    rows: groups(top("compare.csv", { array }), setName).map(([set, fits]) =>
      Object.assign(
        { set, size: fits[0].size },
        ...fits.map(({ method, nm, nm_lower }) => ({ [method]: nm, [`${method}_lower`]: nm_lower })),
      ),
    ),
    key: "set",
    shown: Object.fromEntries(Object.entries(METHOD_NAMES).map(([method, name]) => [name, method])),
  }),
  Classifiers: ({ top, array }) => ({
    rows: top("diagnosis.csv", { array }),
    saved: { classifier: WORDS, "95%_interval": WORDS },
    shown: { Classifier: WORDS, "95% interval": "accuracy_lower accuracy_upper" },
  }),
  "Confusion matrix": ({ own }) =>
    confusion(own("diagnosis-confusion.csv", { classifier: "consensus" }), "count", "Actual class", (to) => `as_${to}`),
  Features: ({ own }) => ({ rows: own("diagnosis-features.csv"), key: "feature" }),

  // The sheets of the supplementary workbook.
  "Sheet Arrays": ofArrays,
  "Sheet Samples": flow,
  "Sheet The series found in GEO": series,
  "Sheet Left-out studies": ({ top }) => ({ rows: top("replication.csv"), key: "contrast array" }),
  "Sheet Left-out outcomes": ({ top }) => ({
    rows: top("pooled.csv")
      .flatMap(({ contrast }) => leftOutOf((file) => top(`contrasts/${contrast.replace(/\W+/g, "-")}/${file}`)))
      .map((row) => renamed(row, /^(concordance|correlation|balanced_error)/, "estimate")),
    key: "array",
  }),
  "Sheet Joint panels": ({ top }) => ({
    rows: [...top("contrasts.csv"), ...top("pooled.csv")]
      .filter(ifTrusted)
      .flatMap(({ contrast, panel }) => panel.split("; ").map((gene) => ({ contrast, gene }))),
    key: "contrast gene",
  }),
  "Sheet Panels": (view) => ({
    rows: ofEach(view, "panels.csv", { panel: "1" }),
    key: "array position",
    saved: { difference: (row) => (row.log2_fold_change ? "" : row.difference) },
  }),
  "Sheet Yardsticks": (view) => ({ rows: ofEach(view, "signatures.csv"), key: "array kind name" }),
};

/** The headline numbers of each kind of view, as one row. */
export const FACTS = {
  array({ top, own, array, summary }) {
    const [cohort] = top("cohorts.csv", { array });
    const [diagnosis] = top("diagnosis.csv", { array });
    const models = top("models.csv", { array });
    const samples = own("diagnosis-samples.csv");
    const distinct = (column) => new Set(samples.map((row) => row[column])).size;
    const row = { ...summary, ...own("panel-errors.csv")[0], ...prefixed("cohort_", cohort) };
    const shown = {
      ...measures(row),
      AUC: withLimits("auc"),
      p: "chance_p chance_q",
      "Cohort error": () =>
        cohort.error ? ["error", "errors", "judged", "error_lower", "error_upper"].map((name) => cohort[name]) : [],
      "Cohort concordance": withLimits("cohort_concordance"),
      "Cohort correlation": withLimits("cohort_correlation"),
      LSD1: "lsd1 lsd1_chance",
      LSD2: "lsd2 lsd2_chance",
      LSD: () => [row.lsd, ...mnm(row)],
      SMs: "sms sms_estimated",
      BGSs: () =>
        models.length > 0 ? top("models.csv", { array, bgs: "true" }).length : [row.bgss, row.bgss_estimated],
      MinM2: () => [row.min_m2, ...(row.min_m2_100fold ? [row.min_m2_100fold, 100] : [])],
      Models: () => [models.length, models.filter((model) => model.mnm === model.mnm_lower).length],
      "LSD models": () => top("models.csv", { array, lsd: "true" }).length,
      "Best M2": () => top("models.csv", { array, best: "true" })[0].m2,
      "Consensus accuracy": () => [diagnosis.accuracy, diagnosis.accuracy_lower, diagnosis.accuracy_upper],
      Guessing: () => diagnosis.guessing_accuracy,
      Folds: () => [distinct("fold"), distinct("repeat")],
      Features: () => own("diagnosis-features.csv").filter(({ rank }) => rank).length,
    };
    return { rows: [row], shown };
  },
  set: ({ own, set }) => ({
    rows: [{ ...own("sets.csv", set)[0], ...own("known-genes.csv", set)[0], ...own("cohort-sets.csv", set)[0] }],
    shown: {
      Genes: "size",
      MNM: mnm,
      RatioSV: "ratio_sv",
      "Known cancer genes": "known expected",
      "Cohort error": withLimits("error"),
    },
  }),
  group: ({ top, contrast }) => ({
    rows: [...top("contrasts.csv", { contrast }), ...top("pooled.csv", { contrast })],
    shown: {
      "Error in a new study": (row) => [row.balanced_error, 50],
      AUC: (row) => [row.auc, 0.5],
      "Hazard ratio": withLimits("hazard_ratio"),
    },
  }),
};
