import { App } from "./core/app.js";
import { homeScreen } from "./screens/home.js";
import { roomScreen, watchScreen } from "./screens/room.js";
import { rulesScreen } from "./screens/rules.js";

await new App({ "": homeScreen, room: roomScreen, watch: watchScreen, rules: rulesScreen }).start();
