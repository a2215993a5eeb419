import { seededRandom } from "../../numerics/random.ts";
import { boosted } from "./boosted.ts";
import { MEMBERS, type Member } from "./classifiers.ts";
import { type Learner, type Point, type Shares, type Training, weightedShares, winner } from "./points.ts";
import { pshnn } from "./pshnn.ts";
import { rmct } from "./rmct.ts";
import { sofm } from "./self-organising-map.ts";

const learners: Record<Member, Learner<unknown>> = {
  sofm,
  rmct,
  boosted_sofm: boosted(sofm),
  boosted_rmct: boosted(rmct),
  boosted_pshnn: boosted(pshnn),
};

/** What each member learnt: plain data, which only that member reads. */
export type Consensus = Record<Member, unknown>;

export interface Answer {
  label: number;
  shares: Shares;
}

export type Answers = Record<Member | "consensus", Answer>;

export function fitConsensus(training: Training, seed: number, stream: string): Consensus {
  return byMember((member) => learners[member].fit(training, seededRandom(seed, `${stream} ${member}`)));
}

export function consult(consensus: Consensus, point: Point): Answers {
  const members = byMember((member) => answerOf(learners[member].shares(consensus[member], point)));
  return { consensus: decide(members), ...members };
}

export function answerOf(shares: Shares): Answer {
  return { label: winner(shares), shares };
}

/** The shares are the mean of all five members', so an answer that some of them dispute has a low confidence. */
export function decide(members: Record<Member, Answer>): Answer {
  const ballots = MEMBERS.map((member) => members[member].shares);
  const shares = weightedShares(ballots, () => 1);
  if (members.sofm.label === members.rmct.label) return { label: members.sofm.label, shares };
  const voters = [members.boosted_sofm, members.boosted_rmct, members.boosted_pshnn];
  const majority = voters.find(({ label }) => voters.filter((voter) => voter.label === label).length > 1);
  const confidences = voters.map(({ label }) => voters.reduce((total, voter) => total + voter.shares[label], 0));
  return { label: (majority ?? voters[winner(confidences)]).label, shares };
}

function byMember<Value>(make: (member: Member) => Value): Record<Member, Value> {
  return Object.fromEntries(MEMBERS.map((member) => [member, make(member)])) as Record<Member, Value>;
}
