import { render } from "preact";
import { App } from "./app.tsx";
import "./styles/page.css";
import "./styles/parts.css";
import "./styles/tables.css";
import "./styles/figures.css";

render(<App />, document.getElementById("app") as HTMLElement);
