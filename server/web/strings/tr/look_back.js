// Turkish, model-written.
/** @type {typeof import("../en/look_back.js").default} */
export default {
  "lookBack.tricks": "Eller",
  "lookBack.hands": "Kartlar",
  "lookBack.bids": "Teklifler",
  "lookBack.led": "ilk kart",
  "lookBack.won": "eli kazandı",
  "lookBack.key": "Ok ilk oynanan kartı, çerçeve kazanan kartı gösterir. Son el {points} puan fazla getirir.",
  "lookBack.turned": "Açılan kart",
  "lookBack.gone": "Bu dağıtım artık skor tablosunda yok.",
};
