import { describe, expect, test } from "vitest";
import { brief, propose } from "./series.ts";

/** Made-up series, in the words that submitters use. Each row has the question, the text, the keys and the answer. */
function check(rows) {
  test.each(rows)("%s: %s", (question, text, keys, ...expected) => {
    expect(propose(question, text, keys).map(brief)).toEqual(expected);
  });
}

// biome-ignore format: a row a series
describe("the disease is known", () => check([
  ["tuberculosis", "Blood of patients with tuberculosis", { illness: "PTB|LTBI|Control|Sarcoidosis" }, "illness: PTB vs Control in blood"],
  ["TB", "Whole blood in tuberculosis", { group: "active TB|latent TB|TB contact|healthy" }, "group: active TB vs healthy in blood"],
  ["tuberculosis", "Tuberculosis and HIV", { state: "TB+ HIV-|TB+ HIV+|TB- HIV-|TB- HIV+" }, "state: TB+ HIV- vs TB- HIV-"],
  ["liver cancer", "A cohort", { tissue: "hepatocellular carcinoma|cirrhosis|normal liver" }, "tissue: hepatocellular carcinoma vs normal liver in liver"],
  ["hepatocellular carcinoma", "Hepatocellular carcinoma in PBMC", { group: "HCC|HC" }, "group: HCC vs HC in blood"],
  ["kidney cancer", "Renal tumours", { type: "ccRCC|papillary renal cell carcinoma|normal kidney cortex" }, "type: ccRCC+papillary renal cell carcinoma vs normal kidney cortex in kidney"],
  ["lung cancer", "Non-small cell lung cancer", { histology: "adenocarcinoma|squamous cell carcinoma|normal" }, "histology: adenocarcinoma+squamous cell carcinoma vs normal in lung"],
  ["lung adenocarcinoma", "Lung adenocarcinoma and squamous cell carcinoma", { tissue: "tumor|tumor|normal|normal", histology: "lung adenocarcinoma|squamous cell carcinoma|lung adenocarcinoma|squamous cell carcinoma" }, "tissue: tumor vs normal [histology=lung adenocarcinoma] in lung"],
  ["esophageal cancer", "Oesophagus", { diagnosis: "carcinoma of the oesophagus|Barrett's oesophagus|normal" }, "diagnosis: carcinoma of the oesophagus vs normal in esophagus"],
  ["Parkinson's disease", "Substantia nigra in Parkinson disease", { status: "Parkinsons|sPD|PSP|ctrl" }, "status: Parkinsons+sPD vs ctrl in brain"],
  ["Huntington's disease", "Huntington's disease|We compared them with healthy donors", { genotype: "HD|control" }, "genotype: HD vs control"],
  ["lupus", "Lupus|Patients and healthy donors", { group: "SLE|RA|HD" }, "group: SLE vs HD"],
  ["asthma", "Airway brushings", { subject: "severe asthmatic|non-allergic asthma|non-asthmatic" }, "subject: severe asthmatic+non-allergic asthma vs non-asthmatic in airway"],
  ["COPD", "Lung tissue in COPD", { copd: "yes|no", "smoking status": "current|former" }, "copd: yes vs no in lung"],
  ["preeclampsia", "Placenta", { condition: "pre-eclampsia|normotensive" }, "condition: pre-eclampsia vs normotensive in placenta"],
  ["obesity", "Fat in obesity", { group: "obese|overweight|lean" }, "group: obese vs lean in adipose tissue"],
  ["type 1 diabetes", "Type 1 diabetes", { illness: "Type I Diabetes|T2D|pre-T1D|Healthy" }, "illness: Type I Diabetes vs Healthy"],
  ["sepsis", "Leukocytes in sepsis", { state: "septic shock|SIRS|HealthyControl" }, "state: septic shock vs HealthyControl in blood"],
  ["COVID-19", "Nasal swabs in COVID-19", { "sars-cov-2 status": "positive|negative" }, "sars-cov-2 status: positive vs negative in nose"],
  ["heart failure", "Left ventricle in heart failure", { "heart failure": "yes|no" }, "heart failure: yes vs no in heart"],
  ["autism", "Autism", { diagnosis: "ASD|autistic|typically developing" }, "diagnosis: ASD+autistic vs typically developing"],
  ["bipolar disorder", "Cortex", { diagnosis: "bipolar|schizophrenia|unaffected control" }, "diagnosis: bipolar vs unaffected control in brain"],
  ["ulcerative colitis", "Colon|Ulcerative colitis in flare (UCF) and normal subjects (NS)", { group: "UCF|NS" }, "group: UCF vs NS in large intestine"],
  ["schizophrenia", "Schizophrenia", { "status (1=control, 2=case)": "2|1" }, "status (1=control, 2=case): 2 vs 1"],
  ["schizophrenia", "Schizophrenia", { "treatment group": "schizophenia|contol" }, "treatment group: schizophenia vs contol"],
  ["thyroid cancer", "Thyroid cancer", { type: "papillary|follicular adenoma|normal" }, "type: papillary vs normal in thyroid"],
  ["oral cancer", "Tongue", { type: "OSCC|leukoplakia|normal" }, "type: OSCC vs normal in mouth"],
  ["sarcoma", "Soft tissue", { type: "liposarcoma|lipoma|normal fat" }, "type: liposarcoma vs normal fat in adipose tissue"],
  ["retinoblastoma", "Retinoblastoma and normal retina", { tissue: "retinoblastoma|retina" }, "tissue: retinoblastoma vs retina in eye"],
  ["nasopharyngeal carcinoma", "Biopsies||Patients with nasopharyngeal carcinoma (N = 4)", { state: "T|N" }, "state: T vs N in nose"],
  ["meningioma", "Meningiomas", { tissue: "tumor|normal meninges" }, "tissue: tumor vs normal meninges"],
  ["melanoma", "Melanoma", { type: "primary melanoma|metastatic melanoma|nevus|normal skin" }, "type: primary melanoma vs normal skin in skin"],
  ["small cell lung cancer", "Lungs", { type: "SCLC|NSCLC|normal" }, "type: SCLC vs normal in lung"],
  ["non-small cell lung cancer", "NSCLC", { type: "NSCLC|small cell lung cancer|normal" }, "type: NSCLC vs normal in lung"],
  ["Hodgkin lymphoma", "Lymphomas", { type: "Hodgkin lymphoma|non-Hodgkin lymphoma|normal" }, "type: Hodgkin lymphoma vs normal"],
  ["seminoma", "Testis", { type: "seminoma|non-seminoma|normal" }, "type: seminoma vs normal in testis"],
  ["Sjogren's syndrome", "Sjögren's syndrome", { disease: "pSS|non-SS sicca|healthy" }, "disease: pSS vs healthy"],
  ["sepsis", "Sepsis", { state: "sepsis survivor|sepsis nonsurvivor|healthy" }, "state: sepsis survivor+sepsis nonsurvivor vs healthy"],
  ["HIV", "HIV", { group: "HIV-1 infected|HIV-1 uninfected|HIV-seronegative" }, "group: HIV-1 infected vs HIV-1 uninfected+HIV-seronegative"],
  ["rheumatoid arthritis", "Rheumatoid arthritis", { group: "RA seronegative|healthy" }, "group: RA seronegative vs healthy"],
  ["preeclampsia", "Preeclampsia", { group: "EOPE|uncomplicated pregnancy" }, "group: EOPE vs uncomplicated pregnancy"],
  ["multiple myeloma", "CD138+ cells", { diagnosis: "MM|MGUS|healthy donor", disease: "multiple myeloma|NA|NA" }, "diagnosis: MM vs healthy donor in plasma cells"],
]));

// biome-ignore format: a row a series
describe("the series says what its cases are", () => check([
  ["prostate cancer", "Prostate cancer", { title: "Tumor #|Benign #|Metastasis #" }, "title: Tumor vs Benign in prostate"],
  ["kidney cancer", "Kidney cancer", { tissue: "tumor|tumor|normal|normal", disease: "oncocytoma|ccRCC|oncocytoma|ccRCC" }, "tissue: tumor vs normal [disease=ccRCC] in kidney"],
  ["prostate cancer", "Prostate tumours", { tissue: "T|N" }, "tissue: T vs N in prostate"],
  ["breast cancer", "Breast cancer", { disease: "breast cancer", tissue: "tumour|paracancerous|DCIS" }, "tissue: tumour vs paracancerous in breast"],
  ["pancreatic cancer", "Pancreatic cancer", { diagnosis: "PDAC|PDAC|healthy", "sample type": "tumor|adjacent non-tumor|normal" }, "sample type: tumor vs adjacent non-tumor+normal in pancreas"],
  ["head and neck cancer", "Head and neck cancer", { tissue: "tongue", status: "tumor|normal" }, "status: tumor vs normal in head and neck"],
  ["ovarian cancer", "Gynaecological tumours", { state: "carcinoma|normal|carcinoma|normal", tissue: "ovary|ovary|vulva|vulva" }, "state: carcinoma vs normal [tissue=ovary] in ovary"],
  ["dengue", "Dengue in children's blood", { severity: "mild|severe|convalescent|healthy control" }, "severity: mild+severe vs healthy control in blood"],
  ["asthma", "Asthma", { "asthma subtype": "eos|pauci|other|healthy" }, "asthma subtype: eos+pauci vs healthy"],
  ["heart failure", "Heart failure", { state: "failing|non-failing" }, "state: failing vs non-failing"],
  ["dengue", "Dengue", { severity: "mild|mod/sev|neg" }, "severity: mild+mod/sev vs neg"],
  ["kidney cancer", "Kidney cancer", { stage: "pT1a|T2bN0M0|G3|normal" }, "stage: pT1a+T2bN0M0+G3 vs normal in kidney"],
  ["lung cancer", "Lung cancer", { tissue: "tumor|tumor|tumor|normal", driver: "EGFR|KRAS|NSCLC fusion|normal" }, "tissue: tumor vs normal in lung"],
  ["fibromyalgia", "Fibromyalgia", { diagnosis: "FM|RA|healthy" }, "diagnosis: FM vs healthy"],
  ["fibromyalgia", "Migraine|It is common in fibromyalgia", { diagnosis: "FM|healthy" }, "unsure: the cases may have another disease"],
  ["bipolar disorder", "Bipolar disorder", { diagnosis: "BP|BPD|control" }, "unsure: the values are not understood"],
  ["Duchenne muscular dystrophy", "Duchenne muscular dystrophy", { disease: "Duchenne|Becker|normal" }, "disease: Duchenne vs normal"],
  ["alcoholic hepatitis", "Alcoholic hepatitis", { group: "alcoholic hepatitis|alcoholic|normal" }, "group: alcoholic hepatitis vs normal"],
  ["sarcoidosis", "Sarcoidosis", { status: "case|control" }, "status: case vs control"],
  ["kidney cancer", "Kidney cancer", { tissue: "tumor|normal", disease: "oncocytoma" }, "unsure: the cases may have another disease"],
  ["colon cancer", "Colon cancer", { tissue: "tumor|normal", disease: "adenoma" }, "unsure: the cases may have another disease"],
  ["asthma", "Eczema|Eczema often leads to asthma", { status: "case|control" }, "unsure: the cases may have another disease"],
  ["ulcerative colitis", "Ulcerative colitis and Crohn's disease", { state: "IBD|control" }, "unsure: the cases may have another disease"],
  ["type 1 diabetes", "Islets in type 2 diabetes", { state: "diabetic|non-diabetic" }, "none: no sample has the disease"],
  ["type 2 diabetes", "Type 2 diabetes", { state: "type 1 diabetes|type 3c diabetes|healthy" }, "unsure: the values are not understood"],
  ["type 1 diabetes", "Islets in type 1 diabetes", { state: "diabetic donor|non-diabetic" }, "state: diabetic donor vs non-diabetic in pancreatic islets"],
  ["hypertension", "Lungs", { state: "pulmonary arterial hypertension|healthy" }, "none: no sample has the disease"],
  ["colon cancer", "Colon cancer", { state: "colon adenoma|CRC|normal" }, "state: CRC vs normal in large intestine"],
  ["prostate cancer", "Blood in COVID-19|The gene was first seen in prostate cancer (PCa).", { state: "critical|healthy" }, "unsure: the cases may have another disease"],
  ["prostate cancer", "Insulin-secreting masses|The gene was first seen in prostate cancer (PCa).", { state: "tumor|normal" }, "unsure: the cases may have another disease"],
  ["liver cancer", "Liver cancer", { title: "HCC#_T|HCC#_N" }, "title: HCC_T vs HCC_N in liver"],
  ["liver cancer", "Liver cancer", { group: "HCC, high AFP|HCC, normal AFP" }, "unsure: the values are not understood"],
  ["liver cancer", "Metastases of colorectal cancer", { tissue: "liver", state: "tumor|normal" }, "none: no sample has the disease"],
  ["breast cancer", "Relapse in breast cancer", { disease: "breast cancer", group: "case|control" }, "unsure: the controls may have the disease"],
  ["hepatitis C", "Hepatitis C", { steatosis: "severe|normal" }, "unsure: the values are not understood"],
  ["asthma", "Asthma|Other diseases", { group: "patient with XYZ|control" }, "unsure: the values are not understood"],
]));

// biome-ignore format: a row a series
describe("what is no contrast is not proposed", () => check([
  ["breast cancer", "Breast cancer", { subtype: "TNBC|non-TNBC|normal-like" }, "none: no controls"],
  ["breast cancer", "Breast cancer", { "cell line": "ZR-75-1|HMEC", state: "breast cancer|normal" }, "unsure: cell lines or cultures"],
  ["lung cancer", "A drug in lung cancer", { group: "tumor treated|tumor control" }, "unsure: the controls are patients' own tissue"],
  ["influenza", "Influenza", { treatment: "influenza|control" }, "none: the samples do not state a diagnosis"],
  ["tuberculosis", "Tuberculosis||Macrophages were infected for 4 h", { infection: "M. tuberculosis|uninfected" }, "unsure: cell lines or cultures"],
  ["cystic fibrosis", "Rhinovirus in cystic fibrosis", { state: "infected|uninfected" }, "unsure: the values are not understood"],
  ["psoriasis", "Psoriasis", { tissue: "lesional skin|non-lesional skin" }, "unsure: the controls are patients' own tissue"],
  ["psoriasis", "Joints", { diagnosis: "psoriatic arthritis|healthy" }, "none: no sample has the disease"],
  ["multiple sclerosis", "Multiple sclerosis", { tissue: "active lesion|normal appearing white matter" }, "unsure: the controls are patients' own tissue"],
  ["asthma", "Asthma", { "maternal asthma": "yes|no", "family history": "asthma|none" }, "none: the samples do not state a diagnosis"],
  ["asthma", "Asthma", { group: "asthma with steroids|asthma no steroids" }, "none: no controls"],
  ["hypertension", "Muscle after exercise", { hypertension: "yes|no" }, "unsure: the cases may have another disease"],
  ["prostate cancer", "Recurrence of prostate cancer", { status: "case|control" }, "unsure: the controls may have the disease"],
  ["lupus", "Lupus", { group: "SLE treated|control", disease: "SLE" }, "unsure: the controls may have the disease"],
  ["multiple sclerosis", "Multiple sclerosis", { disease: "MS", tissue: "lesion|normal white matter" }, "unsure: the controls may have the disease"],
  ["hepatitis B", "Hepatitis B", { tissue: "HBV-related HCC|normal liver" }, "none: no sample has the disease"],
  ["malaria", "Malaria", { group: "malaria vaccine|malaria vaccination|malaria model|control" }, "none: no sample has the disease"],
  ["sepsis", "Sepsis||Monocytes were incubated with patients' plasma", { group: "sepsis|healthy" }, "unsure: cell lines or cultures"],
  ["breast cancer", "Breast cancer", { "breast cancer subtype": "Basal|LumA|Normal" }, "none: no controls"],
  ["colitis", "Colitis in mice", { strain: "C57BL/6", state: "colitis|healthy" }, "none: animals"],
  ["breast cancer", "Breast cancer", { tissue: "tumor|normal blood" }, "unsure: cases and controls are of different tissues"],
  ["breast cancer", "Breast cancer", { group: "breast cancer|healthy PBMC" }, "unsure: cases and controls are of different tissues"],
  ["lupus", "Lupus", { state: "SLE|healthy", tissue: "kidney|blood" }, "unsure: cases and controls are of different tissues"],
]));

// biome-ignore format: a row a series
describe("like is set against like", () => check([
  ["ulcerative colitis", "Colitis", { state: "UC|normal|UC|normal", disease: "ulcerative colitis", tissue: "blood|blood|colon biopsy|colon" }, "state: UC vs normal [tissue=blood] in blood", "state: UC vs normal [tissue=colon biopsy+colon] in large intestine"],
  ["lupus", "Lupus", { title: "SLE CD4 T cells #|HC CD4 T cells #|SLE monocytes #|HC monocytes #" }, "title: SLE CD4 T cells vs HC CD4 T cells in CD4 T cells", "title: SLE monocytes vs HC monocytes in monocytes"],
  ["celiac disease", "Celiac disease", { group: "CD|control", "cell type": "CD4+ T cells" }, "group: CD vs control in CD4 T cells"],
  ["schizophrenia", "Brain", { dx: "SCZ|CTL|SCZ|CTL", area: "frontal cortex|frontal cortex|striatum|striatum" }, "dx: SCZ vs CTL [area=frontal cortex] in brain", "dx: SCZ vs CTL [area=striatum] in brain"],
  ["psoriasis", "Psoriasis", { disease: "psoriasis|psoriasis|healthy", tissue: "lesional skin|non-lesional skin|normal skin" }, "disease: psoriasis vs healthy [tissue=lesional skin+normal skin] in skin"],
  ["malaria", "Malaria", { state: "malaria|malaria|healthy", time: "day 0|day 28|NA", tissue: "PBMC" }, "state: malaria vs healthy [time=day 0+NA] in blood"],
  ["asthma", "Asthma", { state: "asthma|asthma|healthy|healthy", stimulus: "LPS|none|LPS|none" }, "state: asthma vs healthy [stimulus=none]"],
  ["bladder cancer", "Bladder cancer", { state: "tumor|tumor|normal", source: "biopsy|cell line|biopsy" }, "state: tumor vs normal [source name=biopsy] in bladder"],
  ["colorectal cancer", "Colorectal cancer", { tissue: "colon tumor|normal colon|liver metastasis|normal liver" }, "tissue: colon tumor vs normal colon in large intestine"],
  ["lung cancer", "Platelets in lung cancer", { group: "NSCLC|healthy" }, "group: NSCLC vs healthy in platelets"],
  ["ulcerative colitis", "Blood in ulcerative colitis", { state: "UC|UC|healthy", location: "rectum|left colon|NA" }, "state: UC vs healthy in blood"],
]));

test("titles that number their patients in the middle are listed whole", () => {
  const [{ status, label, cases, controls, samples }] = propose("prostate cancer", "Prostate cancer", {
    title: "Normal, PT##, STG#|Tumor, PT##, STG#",
  });
  expect([status, label, cases[0], controls[0]]).toEqual([
    "proposed",
    "title",
    "Tumor, PT#5, STG5",
    "Normal, PT#1, STG1",
  ]);
  expect(samples).toEqual({ cases: [4, 5, 6, 7], controls: [0, 1, 2, 3] });
});

test("a series without a tissue says why it stands alone", () => {
  const [{ contrast, why }] = propose("asthma", "Asthma", { group: "asthma|healthy" });
  expect(contrast).toBeUndefined();
  expect(why).toContain("its tissue is not stated");
});

test("animals are compared if they were asked for", () => {
  const proposals = propose(
    "colitis",
    "Colitis in mice",
    { strain: "C57BL/6", state: "colitis|healthy" },
    "Mus musculus",
  );
  expect(proposals.map(brief)).toEqual(["state: colitis vs healthy"]);
});

test("an unsure series lists its choices, without sex or ancestry", () => {
  const [{ choices }] = propose("asthma", "Asthma", { ancestry: "x|y", visit: "1|2", group: "Q|control" });
  expect(choices.map(({ label }) => label)).toEqual(["group", "visit"]);
  expect(choices[0].values).toEqual([
    { name: "Q", size: 4 },
    { name: "control", size: 4 },
  ]);
});
