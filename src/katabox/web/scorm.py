"""The class page as a SCORM 1.2 package, which a learning platform runs in a frame."""

from hashlib import sha256
from html import escape
from pathlib import Path

from katabox.files.archives import DamageError, zip_members, zipped

from .calls import exposed
from .learner_folder import pack_of
from .page import BUILT_FROM, marked

MANIFEST, INDEX = "imsmanifest.xml", "index.html"
# A platform knows a changed package's students by these identifiers, so they never change.
TEMPLATE = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="katabox" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="katas" identifierref="page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{index}">
      <file href="{index}"/>
    </resource>
  </resources>
</manifest>
"""


@exposed
def package(class_page: bytes, assignment: bytes) -> bytes:
    title = "".join(filter(str.isprintable, " ".join(pack_of(assignment).title.split())))
    manifest = TEMPLATE.format(title=escape(title), index=INDEX)
    mark = f'<meta name="katabox-scorm" content="{sha256(assignment).hexdigest()[:12]}">'
    return zipped({MANIFEST: manifest.encode(), INDEX: marked(class_page, mark.encode())})


def is_package(path: Path) -> bool:
    try:
        with path.open("rb") as archive:
            entries = {entry.path: entry for entry in zip_members(archive)}
            is_scorm = entries.keys() == {MANIFEST, INDEX}
            return is_scorm and BUILT_FROM.search(entries[INDEX].read()) is not None
    except DamageError:
        return False
