// Turkish, model-written.
/** @type {typeof import("../en/app.js").default} */
export default {
  "app.name": "Belote Hub",
  "app.home": "Ana sayfa",
  "app.close": "Kapat",
  "app.cancel": "Vazgeç",
  "app.separator": " · ",
  "app.loading": "Yükleniyor…",
  "app.notLoaded": "Bu sayfa yüklenemedi",
  "app.ok": "Tamam",

  "connection.connecting": "Bağlanıyor…",
  "connection.lost": "Bağlantı koptu. Yeniden bağlanıyor…",
  "connection.origin": "Bu sunucu bu adresten gelen sayfaları reddediyor. Yöneticisi --public-url ayarını yapmalı.",
  "connection.crowded": "Ağınızdan çok fazla bağlantı var. Öteki sekmeleri kapatın ya da bekleyin: sayfa denemeyi sürdürüyor.",

  "settings.title": "Ayarlar",
  "settings.language": "Dil",
  "settings.name": "Adınız",
  "settings.optional": "İsteğe bağlı",
  "settings.flag.fourColours": "Dört renkli deste",
  "settings.flag.oneTap": "Kartı tek dokunuşla oyna",
  "settings.flag.autoPlay": "Zorunlu kartları benim yerime oyna",
  "settings.flag.sound": "Sıra sizdeyken ses",
  "settings.flag.reactions": "Sözleri ve tepkileri göster",
  "settings.pace": "Masanın hızı",
  "settings.calm": "Sakin",
  "settings.normal": "Normal",
  "settings.brisk": "Hızlı",
  "settings.clockwise": "Oyun saat yönünde dönsün",

  "values.title": "Kart değerleri",
  "values.trump": "Kozda, büyükten küçüğe",
  "values.plain": "Diğer renklerde",
  "values.noTrump": "Kozsuz: her renkte, büyükten küçüğe",
  "values.allTrump": "Hepsi koz: her renkte, büyükten küçüğe",
  "values.note": "Son el 10 puan ekler; bir dağıtım 162 eder.",
};
