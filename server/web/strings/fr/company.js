// French, model-written.
/** @type {typeof import("../en/company.js").default} */
export default {
  "chat.title": "Discussion",
  "chat.unread": "Discussion, non lus : {count}",
  "chat.said": "{name} : {text}",
  "face.title": "Choisir votre portrait",
  "quick.waiting": "{game} · {count} en attente",
  "quick.here": "Joueurs présents : {count} sur 4",
  "quick.wait": "Attendre d’autres joueurs",
  "quick.startNow": "Lancer avec des robots",
  "quick.stopWaiting": "Ne plus attendre",
  "quick.theyWait": "D’accord pour attendre : {names}",
  "quick.othersToo": "La table attend si tout le monde le demande.",
  "hub.maintenance": "Maintenance imminente : les parties peuvent finir, aucune ne commence.",
};
