"""A real Superset on loopback, and a browser that can reach nothing else."""

import os
import secrets
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import requests
import yaml
from playwright.sync_api import sync_playwright

BROWSER_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
]


@contextmanager
def running(programs, folder):
    """Superset runs in `folder`, so that is where it looks for snapshots."""
    password = secrets.token_hex()
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "SUPERSET_HOME": str(folder),
        "SUPERSET_SECRET_KEY": secrets.token_hex(),
        "SUPERSET_CONFIG_PATH": str(Path(__file__).with_name("superset_config.py")),
    }
    admin = ["--username=admin", f"--password={password}", "--email=admin@example.org"]
    admin += ["--firstname=A", "--lastname=B"]
    # The socket is ours before the server starts: no race for the port, and early requests wait.
    with (folder / "log").open("w") as log, socket.create_server(("127.0.0.1", 0)) as listener:
        options = {"cwd": folder, "env": environment, "stdout": log, "stderr": log}
        for step in (["db", "upgrade"], ["fab", "create-admin", *admin], ["init"]):
            failed = subprocess.run([programs / "superset", *step], **options).returncode
            assert not failed, (folder / "log").read_text()
        command = [programs / "gunicorn", f"--bind=fd://{listener.fileno()}", "--threads=4"]
        command += ["--timeout=300", "superset.app:create_app()"]
        server = subprocess.Popen(command, pass_fds=[listener.fileno()], **options)
        try:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            listener.close()
            yield Superset(address, password, folder)
        finally:
            server.terminate()
            try:
                server.wait(60)
            finally:
                server.kill()


class Superset:
    def __init__(self, address, password, folder):
        self.address, self.folder = address, folder
        self.session = requests.Session()
        self.session.trust_env = False  # no proxy
        login = {"username": "admin", "password": password}
        self.session.post(f"{address}/login/", login, timeout=300).raise_for_status()

    def call(self, method, path, **options):
        answer = self.session.request(
            method, f"{self.address}/api/v1/{path}", timeout=300, **options
        )
        assert answer.ok, answer.text
        return answer.json()

    def listed(self, kind):
        return self.call("get", f"{kind}/?q=(page_size:100)")["result"]

    def imported(self, bundle):
        """The ids of the dashboard and its connection, as the import left them."""
        with bundle.open("rb") as file:
            self.call(
                "post", "dashboard/import/", files={"formData": file}, data={"overwrite": "true"}
            )
        with ZipFile(bundle) as archive:
            dashboard, database = (
                yaml.safe_load(archive.read(f"dashboard/{name}.yaml"))["uuid"]
                for name in ("dashboards/reactions", "databases/snapshot")
            )
        [database_id] = [each["id"] for each in self.listed("database") if each["uuid"] == database]
        return self.call("get", f"dashboard/{dashboard}")["result"]["id"], database_id

    def sql_lab(self, database, sql):
        asked = {"database_id": database, "sql": sql, "schema": "main"}
        return self.session.post(f"{self.address}/api/v1/sqllab/execute/", json=asked).json()

    @contextmanager
    def opened(self, dashboard, chromium, width=1440, height=2600):
        """The page once every chart is drawn. It is tall, as charts out of view are not run."""
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=BROWSER_FLAGS)
            page = browser.new_page(viewport={"width": width, "height": height})
            page.set_default_timeout(60_000)
            cookies = [
                {"name": c.name, "value": c.value, "url": self.address}
                for c in self.session.cookies
            ]
            page.context.add_cookies(cookies)
            shown = Shown(page, self.call("get", f"dashboard/{dashboard}/charts")["result"])
            page.goto(f"{self.address}/superset/dashboard/{dashboard}/")
            shown.wait()
            yield shown


class Shown:
    """A dashboard in the browser, with the answer that each chart got last."""

    def __init__(self, page, charts):
        self.page, self.answers = page, {}
        self.titles = {chart["id"]: chart["slice_name"] for chart in charts}
        page.on("response", self._keep)

    def _keep(self, response):
        if "/api/v1/chart/data" in response.url:
            chart = response.request.post_data_json["form_data"].get("slice_id")
            self.answers[self.titles.get(chart, response.request.post_data)] = response

    def chart(self, title):
        [number] = [number for number in self.titles if self.titles[number] == title]
        return self.page.locator(f'[data-test-chart-id="{number}"]')

    def wait(self):
        for title in self.titles.values():
            self.chart(title).locator("canvas, table, .ant-alert, .ant-empty").first.wait_for()

    def rows(self, title):
        answer = self.answers[title]
        assert answer.ok, answer.text()
        return answer.json()["result"][0]["data"]

    def choose(self, name, value, moved):
        self.page.get_by_role("combobox", name=name).click(force=True)
        self.page.locator(".ant-select-dropdown:visible").get_by_text(
            value, exact=True
        ).last.click()
        self.page.get_by_text("Filters and controls").click()
        self._apply(moved)

    def choose_dates(self, time_range, moved):
        self.page.get_by_text("No filter").first.click()
        self.page.locator(".ant-popover .ant-select").first.click()
        self.page.get_by_text("Advanced", exact=True).last.click()
        for number, end in enumerate(time_range.split(" : ")):
            self.page.locator(".ant-popover input.ant-input").nth(number).fill(end)
        self.page.locator(".ant-popover").get_by_role("button", name="apply").click()
        self._apply(moved)

    def _apply(self, moved):
        for title in moved:
            del self.answers[title]
        self.page.get_by_role("button", name="Apply filters").click()
        while not moved <= set(self.answers):
            self.page.wait_for_event("response")
        self.wait()
