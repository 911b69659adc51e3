// Persian, model-written.
/** @type {typeof import("../en/company.js").default} */
export default {
  "chat.title": "گفت‌وگو",
  "chat.unread": "گفت‌وگو، {count} پیام نخوانده",
  "chat.said": "{name}: {text}",
  "face.title": "انتخاب چهره",
  "quick.waiting": "{game}، {count} نفر منتظر",
  "quick.here": "{count} نفر از ۴ بازیکن آمده‌اند",
  "quick.wait": "بیشتر منتظر بازیکن بمانم",
  "quick.startNow": "شروع با ربات‌ها",
  "quick.stopWaiting": "دیگر منتظر نمی‌مانم",
  "quick.theyWait": "حاضر به صبر بیشتر: {names}",
  "quick.othersToo": "اگر همه بخواهند، میز صبر می‌کند.",
  "hub.maintenance": "تعمیرات نزدیک است: بازی‌ها تمام می‌شوند، اما بازی تازه آغاز نمی‌شود.",
};
