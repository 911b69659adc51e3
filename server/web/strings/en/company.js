// What leads to the chat and to people, and quick play.
export default {
  "chat.title": "Chat",
  "chat.unread": "Chat, {count} unread",
  "chat.said": "{name}: {text}",
  "face.title": "Choose your face",
  "quick.waiting": "{game} · {count} waiting",
  "quick.here": "{count} of 4 players here",
  "quick.wait": "Wait longer for people",
  "quick.startNow": "Start with bots",
  "quick.stopWaiting": "Stop waiting",
  "quick.theyWait": "Would wait for more people: {names}",
  "quick.othersToo": "The table waits if everybody asks.",
  "hub.maintenance": "Maintenance soon: games can finish, but none can begin.",
};
