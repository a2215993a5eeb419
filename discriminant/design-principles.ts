export const PRINCIPLES = ["enough samples", "similar class sizes", "normal control", "atypical samples"] as const;

export interface Principle {
  principle: (typeof PRINCIPLES)[number];
  /** Undefined where it could not be checked. */
  met?: boolean;
  finding: string;
}

export interface Study {
  classes: readonly StudyClass[];
  /** If there is a patient column. */
  patients?: number;
  /** The ids of atypical samples that are still in the splits, if anything could tell. */
  atypical?: readonly string[];
  setAside: number;
  isConfounded?: boolean;
}

interface StudyClass {
  name: string;
  samples: number;
  isControl: boolean;
}

/** Shinmura's least size for a study. */
const ENOUGH_SAMPLES = 30;
/** The papers give no figure. Beyond two to one, always naming the larger class is right in over two thirds of cases. */
const SIMILAR_RATIO = 2;

/** The papers' four principles for a study's design, each with a sentence on this array. */
export function designPrinciples(study: Study): Principle[] {
  return [
    { principle: "enough samples", ...enoughSamples(study) },
    { principle: "similar class sizes", ...similarSizes(study) },
    { principle: "normal control", ...normalControl(study) },
    { principle: "atypical samples", ...atypicalSetAside(study) },
  ];
}

type Check = Omit<Principle, "principle">;

function enoughSamples({ classes, patients }: Study): Check {
  const samples = classes[0].samples + classes[1].samples;
  const source = patients === 1 ? "one patient" : `${patients} patients`;
  const size = patients === undefined ? `${samples} samples` : `${samples} samples from ${source}`;
  const met = (patients ?? samples) >= ENOUGH_SAMPLES;
  const reading = met
    ? `at least the ${ENOUGH_SAMPLES} advised`
    : `under ${ENOUGH_SAMPLES}, many sets separate by luck`;
  return { met, finding: `There are ${size}: ${reading}.` };
}

function similarSizes({ classes }: Study): Check {
  const [smaller, larger] = classes.toSorted((a, b) => a.samples - b.samples);
  const met = larger.samples <= SIMILAR_RATIO * smaller.samples;
  const reading = met
    ? "the sizes are similar"
    : "over twice as many, so go by the balanced error and not the plain one";
  return {
    met,
    finding: `${larger.name} has ${larger.samples} samples and ${smaller.name} ${smaller.samples}: ${reading}.`,
  };
}

function normalControl({ classes }: Study): Check {
  const control = classes.findLast(({ isControl }) => isControl);
  if (control) return { met: true, finding: `The control class is ${control.name}.` };
  const finding = "Neither class is named as normal, so the sets tell these two apart, not disease from health.";
  return { met: false, finding };
}

function atypicalSetAside({ atypical, setAside, isConfounded }: Study): Check {
  const aside = setAside > 0 ? ` Already set aside: ${setAside}.` : "";
  if (isConfounded) return { finding: `Not checked: the classes can't be told from the batches.${aside}` };
  if (atypical === undefined) {
    return {
      finding: `Not checked: that needs SMs whose Ward clusters follow the classes, or whose held-out vote beats guessing.${aside}`,
    };
  }
  if (atypical.length === 0) return { met: true, finding: `No sample keeps landing with the other class.${aside}` };
  const advice = "Check their labels, and consider setting them aside.";
  return {
    met: false,
    finding: `Samples that keep landing with the other class: ${atypical.join(", ")}. ${advice}${aside}`,
  };
}
