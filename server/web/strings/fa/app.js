// Persian, model-written.
/** @type {typeof import("../en/app.js").default} */
export default {
  "app.name": "Belote Hub",
  "app.home": "خانه",
  "app.close": "بستن",
  "app.cancel": "انصراف",
  "app.separator": "، ",
  "app.loading": "در حال بارگیری…",
  "app.notLoaded": "این صفحه بارگیری نشد",
  "app.ok": "باشد",

  "connection.connecting": "در حال اتصال…",
  "connection.lost": "ارتباط قطع شد. در حال اتصال دوباره…",
  "connection.origin": "این سرور صفحه‌های این نشانی را نمی‌پذیرد. مدیرش باید ‎--public-url را تنظیم کند.",
  "connection.crowded": "اتصال‌های شبکهٔ شما بیش از حد است. زبانه‌های دیگر را ببندید یا صبر کنید: صفحه دوباره تلاش می‌کند.",

  "settings.title": "تنظیمات",
  "settings.language": "زبان",
  "settings.name": "نام شما",
  "settings.optional": "اختیاری",
  "settings.flag.fourColours": "ورق‌های چهاررنگ",
  "settings.flag.oneTap": "بازی ورق با یک لمس",
  "settings.flag.autoPlay": "ورق‌های اجباری خودکار بازی شوند",
  "settings.flag.sound": "صدا در نوبت شما",
  "settings.flag.reactions": "نمایش پیام‌ها و واکنش‌ها",
  "settings.pace": "سرعت میز",
  "settings.calm": "آرام",
  "settings.normal": "معمولی",
  "settings.brisk": "تند",
  "settings.clockwise": "گردش بازی در جهت ساعت",

  "values.title": "ارزش ورق‌ها",
  "values.trump": "در حکم، قوی‌ترین در سمت چپ",
  "values.plain": "در خال‌های دیگر",
  "values.noTrump": "بی‌حکم: در همهٔ خال‌ها، قوی‌ترین در سمت چپ",
  "values.allTrump": "همه‌حکم: در همهٔ خال‌ها، قوی‌ترین در سمت چپ",
  "values.note": "دست آخر ۱۰ امتیاز دارد، پس هر دور ۱۶۲ امتیاز است.",
};
