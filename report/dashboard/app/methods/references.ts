/** Each work as the paragraph cites it, and in full. */
export const REFERENCES = {
  theory: ["Shinmura 2016", "Shinmura S (2016). New Theory of Discriminant Analysis After R. Fisher. Springer."],
  microarrays: ["Shinmura 2019", "Shinmura S (2019). High-dimensional Microarray Data Analysis. Springer."],
  cover: [
    "Cover 1965",
    "Cover TM (1965). Geometrical and statistical properties of systems of linear inequalities with applications in pattern recognition. IEEE Transactions on Electronic Computers EC-14, 326–334.",
  ],
  bias: [
    "Ambroise and McLachlan 2002",
    "Ambroise C, McLachlan GJ (2002). Selection bias in gene extraction on the basis of microarray gene-expression data. PNAS 99, 6562–6566.",
  ],
  falseDiscovery: [
    "Benjamini and Hochberg 1995",
    "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57, 289–300.",
  ],
  sequential: [
    "Besag and Clifford 1991",
    "Besag J, Clifford P (1991). Sequential Monte Carlo p-values. Biometrika 78, 301–304.",
  ],
  moderated: [
    "Smyth 2004",
    "Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray experiments. Statistical Applications in Genetics and Molecular Biology 3, Article 3.",
  ],
  sizeFactors: [
    "Anders and Huber 2010",
    "Anders S, Huber W (2010). Differential expression analysis for sequence count data. Genome Biology 11, R106.",
  ],
  ward: [
    "Ward 1963",
    "Ward JH (1963). Hierarchical grouping to optimize an objective function. Journal of the American Statistical Association 58, 236–244.",
  ],
  drivers: ["Vogelstein et al. 2013", "Vogelstein B, et al. (2013). Cancer genome landscapes. Science 339, 1546–1558."],
  consensus: [
    "Yang et al. 2008",
    "Yang JY, et al. (2008). A hybrid machine learning-based method for classifying the Cushing's Syndrome with comorbid adrenocortical lesions. BMC Genomics 9 (Suppl 1), S23.",
  ],
} as const;
