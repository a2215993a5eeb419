import type { JSX } from "preact";
import { oneDecimal } from "../../page/format.ts";
import type { StepView, ViewProps } from "../../page/step-view.ts";
import type { Column } from "../../page/ui/column.ts";
import { Findings } from "../../page/ui/notice.tsx";
import { Table } from "../../page/ui/table.tsx";

function Confusion({ opened: { array, figures, confusion = [] } }: ViewProps): JSX.Element {
  const called = array.classes.map(
    ({ name }, own): Column<number> => ({
      label: `Called ${name} %`,
      key: `called_${own}`,
      value: (label) => confusion[label][own],
      format: oneDecimal,
      cell: (label) => (label === own ? <b>{oneDecimal(confusion[label][own])}</b> : oneDecimal(confusion[label][own])),
    }),
  );
  const columns = [{ label: "True class", value: (label: number) => array.classes[label].name }, ...called];
  const alike = figures.notToldApart?.map((pair) => `${pair} are not clearly told apart.`) ?? [];
  return (
    <>
      <Findings findings={alike.length > 0 ? alike : ["Every two classes are told apart better than by guessing."]} />
      <Table label="Held-out confusion matrix" columns={columns} rows={[...array.classes.keys()]} />
    </>
  );
}

export const confusionView: StepView = {
  id: "confusion",
  title: "Which class is taken for which",
  lead: "Each sample was called by a panel that was chosen without it. A row adds up to 100%.",
  isAnswer: true,
  shows: ({ opened }) => opened.confusion,
  Content: Confusion,
};
