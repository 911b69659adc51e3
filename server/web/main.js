import { App } from "./core/app.js";
import { followNotices } from "./core/hub_notice.js";
import { loadStrings } from "./core/i18n.js";
import { lazy, lazyForContest } from "./core/lazy.js";
import { CONTEST_PAGES, route } from "./core/router.js";
import { attendContest } from "./lobby/contests.js";
import { attendPeople } from "./people/attending.js";
import { loadSocial } from "./people/loading.js";
import { homeScreen } from "./screens/home.js";
import { howToPlayScreen } from "./screens/how_to_play.js";
import { roomScreen, watchScreen } from "./screens/room.js";
import { attendChat } from "./talk/attending.js";

const app = new App({
  "": homeScreen,
  room: roomScreen,
  watch: watchScreen,
  rules: howToPlayScreen,
  daily: lazy(() => import("./screens/daily.js"), "community"),
  boards: lazy(() => import("./screens/boards.js"), "community"),
  profile: lazy(
    async () => (await Promise.all([import("./screens/profile.js"), loadStrings("social")]))[0],
    "community",
    "profile",
    "social",
  ),
  privacy: lazy(
    async () => (await Promise.all([import("./screens/privacy.js"), loadStrings("privacy")]))[0],
    "privacy",
  ),
  transfer: lazy(() => import("./screens/transfer.js")),
  review: lazy(() => import("./screens/review.js"), "community", "review", "auction"),
  admin: lazy(
    async () => (await Promise.all([import("./screens/console.js"), loadStrings("console"), loadStrings("social")]))[0],
    "community",
    "social",
    "console",
  ),
  organise: lazyForContest(() => import("./screens/organise.js")),
  contest: lazyForContest(() => import("./screens/contest.js")),
  desk: lazyForContest(() => import("./screens/desk.js")),
  projector: lazyForContest(() => import("./screens/projector.js"), "projector"),
});
attendChat(app);
attendPeople(app);
followNotices(app.client);
const untilBarred = new AbortController();
const showAnyBarrier = async () => {
  if (!app.client.barred) return;
  untilBarred.abort();
  (await loadSocial(app, () => import("./profile/barrier.js")))?.showBarrier(app);
};
app.client.listen({ status: showAnyBarrier }, untilBarred.signal);
await app.start();

const contest = app.prefs.get("contest");
if (contest && !CONTEST_PAGES.includes(route().name)) attendContest(app, contest);

// These are of no use without the service worker, and the first screen does not wait for them.
app.worker.then(async (worker) => {
  const loading = worker && Promise.all([import("./device/offline_copy.js"), import("./device/alerts_offer.js")]);
  const [copy, offer] = (await loading?.catch(() => null)) ?? [];
  copy?.keepOfflineCopy();
  offer?.offerAlerts(app.client, app.alerts, app.prefs);
});
