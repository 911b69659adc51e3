// The page as an app: offline, installing and notifications.
/** @type {typeof import("../en/device.js").default} */
export default {
  "connection.offline": "آفلاین هستید. با برگشتن شبکه، بازی ادامه می‌یابد.",
  "connection.unreachable": "سرور در دسترس نیست. تلاش ادامه دارد…",
  "device.notify": "اعلان‌ها",
  "device.notifyHelp": "نوبت شما، دعوت‌ها و دورها، وقتی صفحه در پس‌زمینه است",
  "device.blocked": "مسدود است. در تنظیمات مرورگر برای این سایت اجازه دهید.",
  "device.offer": "وقتی نوبت شما شد خبرتان کنیم؟",
  "device.accept": "خبرم کن",
  "device.app": "{hubName} به‌صورت برنامه",
  "device.install": "نصب",
  "device.installByHand": "در مرورگر «هم‌رسانی» و سپس «افزودن به صفحهٔ اصلی» را بزنید.",
};
