import { render } from "preact";

import { followAddress } from "./address";
import { App } from "./App";
import { Engine } from "./engine/Engine";
import { compiled } from "./engine/module";
import { tell } from "./state";
import { messageOf } from "./words";
import "./page.css";
import "./parts/controls.css";
import "./parts/board.css";
import "./views/views.css";

const root = document.getElementById("app") ?? document.body;

function start(): void {
  Engine.onDeath = tell;
  followAddress();
  render(<App />, root);
}

compiled.then(start, (cause: unknown) => {
  root.textContent = `This browser cannot run Bezzel’s engine (${messageOf(cause)}).`;
});
