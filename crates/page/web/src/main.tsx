import { render } from "preact";
import { learnLayout } from "./input/layout";
import { drawMatch } from "./session/draw-match";
import { Session } from "./session/session";
import { Stage } from "./stage/stage";
import { App } from "./ui/App";
import { NoGraphics } from "./ui/Trouble";
import "./styles/tokens.css";
import "./styles/controls.css";
import "./styles/screens.css";
import "./styles/title.css";
import "./styles/feed.css";
import "./styles/view-switch.css";
import "./styles/rooms.css";
import "./styles/chat.css";
import "./styles/dialogs.css";
import "./styles/sideways.css";
import "./workshop/workshop.css";
import "./brains/brains.css";
import "./challenges/challenges.css";
import "./workshop/scores.css";
import "./workshop/trees/trees.css";
import "./workshop/trees/node-card.css";

learnLayout();
const canvasHost = document.getElementById("stage");
const app = document.getElementById("app");
if (canvasHost && app) {
  const stage = Stage.create(canvasHost);
  if (stage) {
    const session = new Session(stage);
    stage.run((seconds) => drawMatch(session, seconds));
    render(<App session={session} />, app);
  } else {
    render(<NoGraphics />, app);
  }
}
