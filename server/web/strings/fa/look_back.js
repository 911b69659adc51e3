// Persian, model-written.
/** @type {typeof import("../en/look_back.js").default} */
export default {
  "lookBack.tricks": "دست‌ها",
  "lookBack.hands": "ورق‌ها",
  "lookBack.bids": "پیشنهادها",
  "lookBack.led": "ورق اول",
  "lookBack.won": "دست را برد",
  "lookBack.key": "پیکان ورق اول را نشان می‌دهد و قاب، ورق برنده را. دست آخر {points} امتیاز بیشتر دارد.",
  "lookBack.turned": "ورق روشده",
  "lookBack.gone": "این دور دیگر در برگهٔ امتیاز نیست.",
};
