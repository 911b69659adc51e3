"""Puts the operator's name, logo and words into the page and into the installed app's manifest.

They travel in the page itself, so they cost no request and are in its offline copy.
"""

import hashlib
import json
import re
from html import escape

from belote_hub.server.hub.branding import DEFAULT_NAME, Branding

LOGO_PATH = "/logo-"
"""How a logo's path begins. The rest follows its content, so an installed app sees a new one."""
SMALLEST_APP_ICON = 192

_DESCRIPTION = re.compile(r'(?<=<meta name="description" content=")[^"]*')


def branded(sources: dict[str, bytes], branding: Branding) -> dict[str, bytes]:
    """The files that `branding` changes or adds."""
    if branding == Branding():
        return {}
    page, manifest = sources["/index.html"].decode(), json.loads(sources["/app.webmanifest"])
    files, logo_name = {}, ""
    if logo := branding.logo:
        path = f"{LOGO_PATH}{hashlib.sha256(logo.image).hexdigest()[:8]}.{logo.extension}"
        files[path], logo_name = logo.image, path[1:]
        page = page.replace('href="icon.svg"', f'href="{logo_name}"')
        if (side := logo.square_side) >= SMALLEST_APP_ICON:
            page = page.replace('href="./icons/apple.png"', f'href="./{logo_name}"')
            manifest["icons"] = [{"src": logo_name, "sizes": f"{side}x{side}", "type": "image/png"}]
    if branding.name != DEFAULT_NAME:
        page = page.replace(DEFAULT_NAME, escape(branding.name))
        manifest["name"] = manifest["short_name"] = branding.name
    if branding.welcome:
        manifest["description"] = description = branding.welcome.replace("\n", " ")
        page = _DESCRIPTION.sub(lambda _: escape(description), page)
    for_scripts = {
        "logo": logo_name,
        "welcome": branding.welcome,
        "contact": branding.contact,
        "game": branding.default_game,
    }
    content = escape(json.dumps(for_scripts, ensure_ascii=False))
    page = page.replace(
        "<title>", f'<meta name="belote-branding" content="{content}">\n    <title>'
    )
    return files | {
        "/index.html": page.encode(),
        "/app.webmanifest": json.dumps(manifest, ensure_ascii=False).encode(),
    }
