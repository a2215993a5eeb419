import { group } from "d3-array";

/** Abbreviations that submitters use without defining them. One with several meanings is listed once for each. */
const ABBREVIATIONS = `
AAA abdominal aortic aneurysm; ACC adrenocortical carcinoma; ACS acute coronary syndrome; AD Alzheimer's disease;
AD atopic dermatitis; ADC adenocarcinoma; ADHD attention deficit hyperactivity disorder; AF atrial fibrillation;
AIH autoimmune hepatitis; AKI acute kidney injury; ALL acute lymphoblastic leukemia; ALS amyotrophic lateral sclerosis;
AMD age related macular degeneration; AMI acute myocardial infarction; AML acute myeloid leukemia;
APL acute promyelocytic leukemia; ARDS acute respiratory distress syndrome; AS ankylosing spondylitis;
ASD autism spectrum disorder; ATB active tuberculosis; ATC anaplastic thyroid carcinoma; BC breast cancer;
BC bladder cancer; BCC basal cell carcinoma; BD bipolar disorder; BD Behcet's disease; BE Barrett's esophagus;
BPH benign prostatic hyperplasia; CAD coronary artery disease; CCA cholangiocarcinoma; CD Crohn's disease;
CD celiac disease; CF cystic fibrosis; CFS chronic fatigue syndrome; CHB chronic hepatitis B; CHC chronic hepatitis C;
CHF congestive heart failure; CIN cervical intraepithelial neoplasia; CIS carcinoma in situ; CKD chronic kidney disease;
CLL chronic lymphocytic leukemia; CML chronic myeloid leukemia; COPD chronic obstructive pulmonary disease;
COVID COVID-19; CRC colorectal cancer; CRPC castration-resistant prostate carcinoma; DCIS ductal carcinoma in situ;
DCM dilated cardiomyopathy; DKD diabetic kidney disease; DLBCL diffuse large B-cell lymphoma; DM diabetes mellitus;
DM dermatomyositis; DMD Duchenne muscular dystrophy; DN diabetic nephropathy; DS Down syndrome;
EAC esophageal adenocarcinoma; EOC epithelial ovarian cancer; EOE eosinophilic esophagitis;
ESCC esophageal squamous cell carcinoma; ESRD end stage renal disease; FL follicular lymphoma;
FSGS focal segmental glomerulosclerosis; FTD frontotemporal dementia; GBM glioblastoma; GC gastric cancer;
GDM gestational diabetes; GIST gastrointestinal stromal tumor; HBV hepatitis B; HCC hepatocellular carcinoma;
HCM hypertrophic cardiomyopathy; HCV hepatitis C; HD Huntington's disease; HF heart failure;
HGSOC high grade serous ovarian cancer; HIV HIV infection; HNSCC head and neck squamous cell carcinoma;
HS hidradenitis suppurativa; IBD inflammatory bowel disease; IBS irritable bowel syndrome;
ICC intrahepatic cholangiocarcinoma; IDC invasive ductal carcinoma; IGT prediabetes; ILC invasive lobular carcinoma;
ILD interstitial lung disease; IPAH idiopathic pulmonary arterial hypertension; IPF idiopathic pulmonary fibrosis;
JIA juvenile idiopathic arthritis; KD Kawasaki disease; LN lupus nephritis; LTB latent tuberculosis;
LTBI latent tuberculosis; LUAD lung adenocarcinoma; LUSC lung squamous cell carcinoma; MCI mild cognitive impairment;
MCL mantle cell lymphoma; MDD major depressive disorder; MDS myelodysplastic syndrome; MGUS monoclonal gammopathy;
MI myocardial infarction; MM multiple myeloma; MPM malignant pleural mesothelioma; MS multiple sclerosis;
NAFLD non-alcoholic fatty liver disease; NASH non-alcoholic steatohepatitis; NPC nasopharyngeal carcinoma;
NSCLC non-small cell lung carcinoma; OA osteoarthritis; OCD obsessive-compulsive disorder; OSA obstructive sleep apnea;
OSCC oral squamous cell carcinoma; PAH pulmonary arterial hypertension; PBC primary biliary cholangitis;
PCA prostate cancer; PCOS polycystic ovary syndrome; PD Parkinson's disease; PDAC pancreatic ductal adenocarcinoma;
PE preeclampsia; PPMS primary progressive multiple sclerosis; PSA psoriatic arthritis; PSC primary sclerosing cholangitis;
PSS primary Sjogren's syndrome; PTB pulmonary tuberculosis; PTC papillary thyroid carcinoma;
PTSD post-traumatic stress disorder; RA rheumatoid arthritis; RCC renal cell carcinoma;
RRMS relapsing-remitting multiple sclerosis; RSV respiratory syncytial virus; SCC squamous cell carcinoma;
SCD sickle cell disease; SCLC small cell lung carcinoma; SCZ schizophrenia; SJIA systemic juvenile idiopathic arthritis;
SLE systemic lupus erythematosus; SPMS secondary progressive multiple sclerosis; SS Sjogren's syndrome;
SSC systemic sclerosis; SZ schizophrenia; T1D type 1 diabetes; T1DM type 1 diabetes; T2D type 2 diabetes;
T2DM type 2 diabetes; TB tuberculosis; TNBC triple-negative breast cancer; UC ulcerative colitis;
UC urothelial carcinoma; DLB Lewy body dementia; EOPE preeclampsia; IPD Parkinson's disease; LOPE preeclampsia;
MSA multiple system atrophy; NHL non-Hodgkin lymphoma; NSTEMI myocardial infarction; POAG primary open angle glaucoma;
STEMI myocardial infarction; IPD invasive pneumococcal disease;
ACC anterior cingulate cortex; ASD atrial septal defect; CIN chromosomal instability; ICC intraclass correlation;
ILC innate lymphoid cell; PAH polycyclic aromatic hydrocarbon; PCA principal component analysis;
PSA prostate specific antigen; PSC pluripotent stem cell; PTB preterm birth; SCD sudden cardiac death`;

/** The meanings of each. */
export const EVERYDAY_ABBREVIATIONS = new Map(
  [
    ...group(
      ABBREVIATIONS.split(";").map((item) => item.trim().split(/\s+/)),
      ([short]) => short,
    ),
  ].map(([short, items]) => [short, items.map(([, ...words]) => words.join(" "))]),
);
