/** The unit that shuffles move and folds keep together. */
export interface Patient {
  samples: number[];
  /** Each of those samples' class. */
  labels: number[];
}

/** Without ids, or where an id is empty, each sample is a patient of its own. */
export function groupPatients(labels: ArrayLike<number>, ids?: readonly string[]): Patient[] {
  const patients = new Map<string | number, Patient>();
  for (let sample = 0; sample < labels.length; sample++) {
    const key = ids?.[sample] || sample;
    const patient = patients.get(key) ?? { samples: [], labels: [] };
    patient.samples.push(sample);
    patient.labels.push(labels[sample]);
    patients.set(key, patient);
  }
  return [...patients.values()];
}

/** Whether the patient gave samples to more than one class. */
export function isPaired({ labels }: Patient): boolean {
  return labels.some((label) => label !== labels[0]);
}

/** An id for each sample's patient. */
export function patientIds(patients: readonly Patient[]): string[] {
  const ids: string[] = [];
  for (const [index, { samples }] of patients.entries()) for (const sample of samples) ids[sample] = String(index);
  return ids;
}
