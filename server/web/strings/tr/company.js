// Turkish, model-written.
/** @type {typeof import("../en/company.js").default} */
export default {
  "chat.title": "Sohbet",
  "chat.unread": "Sohbet, {count} okunmamış",
  "chat.said": "{name}: {text}",
  "face.title": "Yüzünüzü seçin",
  "quick.waiting": "{game} · {count} kişi bekliyor",
  "quick.here": "4 oyuncudan {count} tanesi burada",
  "quick.wait": "Oyuncuları biraz daha bekle",
  "quick.startNow": "Botlarla başla",
  "quick.stopWaiting": "Beklemeyi bırak",
  "quick.theyWait": "Beklemek isteyen: {names}",
  "quick.othersToo": "Herkes isterse masa bekler.",
  "hub.maintenance": "Bakım yaklaşıyor: oyunlar bitirilebilir, yenisi başlamaz.",
};
