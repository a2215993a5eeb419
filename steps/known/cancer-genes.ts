/** A gene to look out for. `aliases` are other symbols that annotations give it. */
export interface KnownGene {
  symbol: string;
  role: string;
  aliases?: string[];
}

const ONCOGENES = `
  ABL1 AKT1 ALK AR BCL2 BRAF CARD11 CBL CRLF2 CSF1R CTNNB1 DNMT1 DNMT3A EGFR ERBB2 EZH2 FGFR2 FGFR3 FLT3 FOXL2 GATA2
  GNA11 GNAQ GNAS H3F3A HIST1H3B HRAS IDH1 IDH2 JAK1 JAK2 JAK3 KIT KLF4 KRAS MAP2K1 MED12 MET MPL MYD88 NFE2L2 NRAS
  PDGFRA PIK3CA PPP2R1A PTPN11 RET SETBP1 SF3B1 SMO SPOP SRSF2 TSHR U2AF1`;

const TUMOUR_SUPPRESSORS = `
  ACVR1B APC ARID1A ARID1B ARID2 ASXL1 ATM ATRX AXIN1 B2M BAP1 BCOR BRCA1 BRCA2 CASP8 CDC73 CDH1 CDKN2A CEBPA CIC
  CREBBP CYLD DAXX EP300 FAM123B FBXW7 FUBP1 GATA1 GATA3 HNF1A KDM5C KDM6A MAP3K1 MEN1 MLH1 MLL2 MLL3 MSH2 MSH6 NCOR1
  NF1 NF2 NOTCH1 NOTCH2 NPM1 PAX5 PBRM1 PHF6 PIK3R1 PRDM1 PTCH1 PTEN RB1 RNF43 RUNX1 SETD2 SMAD2 SMAD4 SMARCA4 SMARCB1
  SOCS1 SOX9 STAG2 STK11 TET2 TNFAIP3 TRAF7 TP53 TSC1 VHL WT1`;

const RENAMED: Record<string, string[]> = {
  FAM123B: ["AMER1"],
  H3F3A: ["H3-3A"],
  HIST1H3B: ["H3C2"],
  MLL2: ["KMT2D"],
  MLL3: ["KMT2C"],
};

function withRole(symbols: string, role: string): KnownGene[] {
  return symbols
    .trim()
    .split(/\s+/)
    .map((symbol) => ({ symbol, role, aliases: RENAMED[symbol] }));
}

/** The 125 driver genes of Vogelstein et al. (2013), "Cancer genome landscapes". */
export const CANCER_GENES: readonly KnownGene[] = [
  ...withRole(ONCOGENES, "oncogene"),
  ...withRole(TUMOUR_SUPPRESSORS, "tumour suppressor"),
];
