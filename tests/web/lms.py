"""A small learning platform on loopback, around a real SCORM runtime: npm's scorm-again."""

import json
import shutil
import zipfile
from html import escape
from urllib.parse import urlencode
from xml.etree import ElementTree

from tests.web.driving import WEB, Site

RUNTIME = WEB / "node_modules" / "scorm-again" / "dist" / "scorm12.min.js"
PLAYER = """<!doctype html><link rel="icon" href="data:,"><script src="runtime.js"></script>
<iframe name="sco" width="714" height="666" style="border: 0"></iframe>
<script>
const asked = new URLSearchParams(location.search);
window.API = new Scorm12API({
  lmsCommitUrl: `commit/${asked.get("id")}`, sendFullCommit: true, logLevel: 5,
});
API.loadFromJSON(JSON.parse(asked.get("stored")));
if (asked.has("strict")) {  // The runtime allows more than the standard does.
  const set = API.LMSSetValue.bind(API);
  const most = (name) => (name === "cmi.suspend_data" ? 4096 : 255);
  API.LMSSetValue = (name, value) =>
    asked.get("strict") === "cuts" && name === "cmi.suspend_data"
      ? set(name, value.slice(0, most(name)))
      : value.length <= most(name) && set(name, value);
}
document.querySelector("iframe").src = asked.get("sco");
</script>"""


class Lms(Site):
    def __init__(self, root, package):
        self.records, self.is_refusing = {}, False
        super().__init__(root)
        self.upload(package)
        shutil.copy(RUNTIME, root / "runtime.js")
        (root / "index.html").write_text(PLAYER)

    def upload(self, package):
        with zipfile.ZipFile(package) as archive:
            archive.extractall(self.folder / "content")
        manifest = ElementTree.parse(self.folder / "content" / "imsmanifest.xml")
        (resource,) = manifest.iterfind(".//{*}resource")
        self.sco = f"content/{resource.get('href')}"

    def answer(self, path, body):
        if not self.is_refusing:
            user, record = path.rpartition("/")[2], json.loads(body)["cmi"]
            earlier = self.records.get(user, {}).get("interactions", {})
            self.records[user] = record | {"interactions": earlier | record["interactions"]}
        return json.dumps({"result": not self.is_refusing, "errorCode": 101 * self.is_refusing})

    def address(self, user, name, mode="normal", **settings):
        core = {"student_id": user, "student_name": name, "lesson_mode": mode}
        record = self.records.get(user, {})
        stored = {
            "core": core | {"score": {"raw": self.score(user)}},
            "suspend_data": record.get("suspend_data", ""),
        }
        asked = {"id": user, "sco": self.sco, "stored": json.dumps({"cmi": stored})}
        return f"{self.url}?{urlencode(asked | settings)}"

    def score(self, user):
        return self.records[user]["core"]["score"]["raw"] if user in self.records else ""

    def responses(self, user):
        return [it["student_response"] for it in self.records[user]["interactions"].values()]

    def report(self, user):
        """One student's row of an Interactions report, in Moodle's form."""
        responses = self.responses(user)
        header = ["Name", "Email address", "Attempt", "Started on", "Last accessed on", "Score"]
        header += [f"Response {number}" for number in range(len(responses))]
        row = [user, f"{user}@example.org", "1", "1:00 PM", "2:00 PM", self.score(user), *responses]
        return "\t".join(header) + "\n" + "\t".join(map(escape, row)) + "\n"
