// The page as an app: offline, installing and notifications.
/** @type {typeof import("../en/device.js").default} */
export default {
  "connection.offline": "Vous êtes hors ligne. Le jeu reprendra au retour du réseau.",
  "connection.unreachable": "Le serveur est injoignable. Nouvel essai…",
  "device.notify": "Notifications",
  "device.notifyHelp": "Votre tour, les invitations et les concours, quand la page est en arrière-plan",
  "device.blocked": "Bloquées. Autorisez-les pour ce site dans les réglages du navigateur.",
  "device.offer": "Être prévenu quand c’est à vous ?",
  "device.accept": "Me prévenir",
  "device.app": "{hubName} en application",
  "device.install": "Installer",
  "device.installByHand": "Dans le navigateur, touchez Partager, puis Sur l’écran d’accueil.",
};
