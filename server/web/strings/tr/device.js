// The page as an app: offline, installing and notifications.
/** @type {typeof import("../en/device.js").default} */
export default {
  "connection.offline": "Çevrimdışısınız. Ağ geri gelince oyun sürer.",
  "connection.unreachable": "Sunucuya ulaşılamıyor. Yeniden deneniyor…",
  "device.notify": "Bildirimler",
  "device.notifyHelp": "Sayfa arka plandayken sıranız, davetler ve turlar",
  "device.blocked": "Engellendi. Tarayıcı ayarlarından bu site için izin verin.",
  "device.offer": "Sıra size gelince bildirilsin mi?",
  "device.accept": "Bildir",
  "device.app": "Uygulama olarak {hubName}",
  "device.install": "Yükle",
  "device.installByHand": "Tarayıcıda Paylaş’a, sonra Ana Ekrana Ekle’ye dokunun.",
};
