// French, model-written.
/** @type {typeof import("../en/look_back.js").default} */
export default {
  "lookBack.tricks": "Plis",
  "lookBack.hands": "Mains",
  "lookBack.bids": "Enchères",
  "lookBack.led": "entame",
  "lookBack.won": "remporte le pli",
  "lookBack.key": "La flèche marque l’entame, et le cadre la carte gagnante. Le dernier pli vaut {points} de plus.",
  "lookBack.turned": "La retourne",
  "lookBack.gone": "Cette donne n’est plus sur la feuille de marque.",
};
