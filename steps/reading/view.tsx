import type { StepView } from "../../page/step-view.ts";

export const readingView: StepView = {
  id: "reading",
  title: "How the table was read",
  isAnswer: true,
  shows: ({ opened }) => opened.reading.length,
  Content: ({ opened }) => (
    <ul class="findings">
      {opened.reading.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  ),
};
