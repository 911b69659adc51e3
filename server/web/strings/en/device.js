// The page as an app: offline, installing and notifications.
export default {
  "connection.offline": "You are offline. Play resumes when the network is back.",
  "connection.unreachable": "The hub cannot be reached. Still trying…",
  "device.notify": "Notifications",
  "device.notifyHelp": "Your turn, invitations and rounds, while this page is in the background",
  "device.blocked": "Blocked. Allow them for this site in the browser’s settings.",
  "device.offer": "Be notified when it is your turn?",
  "device.accept": "Notify me",
  "device.app": "{hubName} as an app",
  "device.install": "Install",
  "device.installByHand": "In the browser, tap Share, then Add to Home Screen.",
};
