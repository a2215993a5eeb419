/** Every activity's input names its run, and the dataset, array or group that it works on. */
export interface Job {
  run: string;
  name: string;
}

/** `index` is the dataset's place in the run's manifest. */
export interface DatasetJob extends Job {
  index: number;
  /** The web server that it downloads from. */
  server?: string;
}

/** An array or a group. The rest of the job is for its steps, and the workflows only pass it on. */
export interface SubjectJob extends Job {
  /** Its label in Temporal's UI. */
  summary: string;
  /** How many values it holds in memory at once. */
  values: number;
  /** What a group keeps of its other arrays meanwhile. */
  bytesHeld?: number;
  /** One activity does all of its work, since sharing it out would cost more than it gains. */
  isWhole: boolean;
}

/** One result that a worker can compute by itself. */
export interface UnitRef {
  step: string;
  key: string;
  /** Its part of the step's work, from 0 to 1. */
  share: number;
}

/** Units that are ready together. `unlocks`: further units can be named once these are done. */
export interface Wave {
  units: UnitRef[];
  unlocks: boolean;
}

export interface Page<Item> {
  jobs: Item[];
  /** Where the next page starts, if there is one. */
  next?: number;
}
