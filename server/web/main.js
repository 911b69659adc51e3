import { App } from "./core/app.js";
import { lazy } from "./core/lazy.js";
import { homeScreen } from "./screens/home.js";
import { howToPlayScreen } from "./screens/how_to_play.js";
import { roomScreen, watchScreen } from "./screens/room.js";

await new App({
  "": homeScreen,
  room: roomScreen,
  watch: watchScreen,
  rules: howToPlayScreen,
  daily: lazy(() => import("./screens/daily.js"), "community"),
  boards: lazy(() => import("./screens/boards.js"), "community"),
  profile: lazy(() => import("./screens/profile.js"), "community", "profile"),
  transfer: lazy(() => import("./screens/transfer.js")),
  review: lazy(() => import("./screens/review.js"), "community", "review", "auction"),
}).start();
