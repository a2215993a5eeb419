/** What each heading means, in the same words wherever it stands. */
export const TERMS = {
  array: "One pair of classes from a dataset, or another outcome, with the numbers of samples.",
  verdict:
    "Signal: the classes differ more than shuffled labels do (p at most 0.05), and the panel beats guessing on " +
    "held-out samples. Weak: only one of the two. No signal: neither. Confounded: the classes can't be told from the batches.",
  heldOut:
    "How often samples that had no part in choosing the genes were called wrongly: the mean of the two classes' " +
    "errors, in percent, with its 95% interval. Guessing gives 50.",
  p: "How often shuffled class labels look at least as different as the real ones. At most 0.05 counts as more than chance.",
  q: "How often shuffled class labels look as different as the real ones (p), adjusted for the number of arrays in this run.",
  panel: "The few genes that together tell the classes apart best.",
  auc: "The chance that two samples, one of each class, are put in the right order: 0.5 is guessing, 1 is perfect.",
  foldChange: "How many times higher the gene is in the class that has more of it.",
  geneQ: "The gene's own moderated t test, adjusted for the number of genes. Below 0.05 is usually taken as real.",
  contrast: "One question, such as tumour against normal, that several studies ask.",
  replication:
    "Each study in turn is left out, and tests the panel of the others. Replicates: it works in every study. " +
    "Mixed: only in part. Fails: no better than chance.",
  leftOut:
    "How often a study's samples were called wrongly by a panel that was chosen without that study: the mean of the " +
    "two classes' errors, in percent. Guessing gives 50.",
  method1:
    "Shinmura's check of a gene set: it is fitted again on many resamples of the samples, and each fit is tested on all of them.",
  vote: "The first SMs each name a class, and the majority decides.",
  genes: "The number of genes in the input.",
  lsd: "Linearly separable data: whether some weighted sum of the genes separates the classes without error. With more genes than samples, noise does too.",
  sms: "Small Matryoshkas: small gene sets that separate the classes and share no gene.",
  bgss: "Basic Gene Sets: separating sets from which no gene can be dropped. They share no gene.",
  lsd1: "How many small gene sets (SMs) made no error, however the samples were redrawn (M2 = 0). Noise gives such sets too: compare it with chance.",
  lsd2: "How many minimal gene sets (BGSs) made no error, however the samples were redrawn (M2 = 0). Noise gives such sets too: compare it with chance.",
  chance:
    "The same count when the class labels are shuffled, as the mean of the shuffles. It is skipped when both real counts are 0.",
  minM2: "The least M2 of any set, in percent. It is optimistic: the genes were chosen on all samples.",
  warnings:
    "What could mislead: batches, copies, columns that go with the class, and flaws of the design. The array's page explains each.",
  mnm: "The least number of samples that any weighted sum of these genes gets wrong. A range means it is not proven.",
  m1: "The mean error, in percent, of many refits on the redrawn samples that each was fitted to (Method1).",
  m2: "The mean error, in percent, of many refits on all samples (Method1). It ranks sets, but is no estimate of the error on new samples.",
  ratioSv: "The gap between the classes' scores, in percent of the range of all scores. Wider is better.",
  known: "Genes that are on the list of known cancer genes.",
  coefficient: "In the input's units, after any transform. A positive score means the first class.",
} as const;
