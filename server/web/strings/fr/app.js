// French, model-written.
/** @type {typeof import("../en/app.js").default} */
export default {
  "app.name": "Belote Hub",
  "app.home": "Accueil",
  "app.close": "Fermer",
  "app.cancel": "Annuler",
  "app.separator": " · ",
  "app.loading": "Chargement…",
  "app.notLoaded": "Cette page ne s’est pas chargée",
  "app.ok": "OK",

  "connection.connecting": "Connexion…",
  "connection.lost": "Connexion perdue. Reconnexion…",
  "connection.origin": "Ce serveur refuse les pages de cette adresse. Son responsable doit régler --public-url.",
  "connection.crowded": "Trop de connexions depuis votre réseau. Fermez d’autres onglets, ou patientez : la page réessaie.",

  "settings.title": "Réglages",
  "settings.language": "Langue",
  "settings.name": "Votre nom",
  "settings.optional": "Facultatif",
  "settings.flag.fourColours": "Jeu à quatre couleurs",
  "settings.flag.oneTap": "Jouer une carte d’un seul toucher",
  "settings.flag.autoPlay": "Jouer les cartes forcées pour moi",
  "settings.flag.sound": "Son à votre tour",
  "settings.flag.reactions": "Afficher les phrases et réactions",
  "settings.pace": "Rythme de la table",
  "settings.calm": "Calme",
  "settings.normal": "Normal",
  "settings.brisk": "Vif",
  "settings.clockwise": "Jouer dans le sens horaire",

  "values.title": "Valeur des cartes",
  "values.trump": "À l’atout, de la plus forte à la plus faible",
  "values.plain": "Dans les autres couleurs",
  "values.noTrump": "Sans-atout : dans chaque couleur, de la plus forte à la plus faible",
  "values.allTrump": "Tout-atout : dans chaque couleur, de la plus forte à la plus faible",
  "values.note": "Avec le dix de der, une donne vaut 162.",
};
