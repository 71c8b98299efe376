//! Headless Chromium, driven through `chromedriver` from the PATH.

use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

/// A `chromedriver` on a port of its own choosing.
struct Driver {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Browser {
    /// The address to which commands are added.
    session: String,
    _driver: Driver,
}

impl Browser {
    pub fn start() -> Self {
        let mut process = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver is on the PATH");
        let output = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut driver = Driver { process, output };
        let port = driver.output.find_map(|line| {
            Some(line.unwrap().split_once("successfully on port ")?.1.replace('.', ""))
        });
        let address = format!("http://127.0.0.1:{}/session", port.expect("chromedriver starts"));

        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut args = vec![
            "--headless",
            "--window-size=1366,900",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        #[cfg(unix)]
        if rustix::process::geteuid().is_root() {
            args.push("--no-sandbox");
        }
        let binary = which::which("chromium").expect("chromium is on the PATH");
        let wanted = json!({
            "goog:chromeOptions": { "binary": binary, "args": args },
            "goog:loggingPrefs": { "browser": "ALL", "performance": "ALL" },
        });
        let started = post(&address, &json!({ "capabilities": { "alwaysMatch": wanted } }));
        let session = format!("{address}/{}", started["sessionId"].as_str().unwrap());
        Self { session, _driver: driver }
    }

    fn send(&self, command: &str, body: Value) -> Value {
        post(&format!("{}/{command}", self.session), &body)
    }

    pub fn open(&self, file: &Path) {
        self.requests();
        self.send("url", json!({ "url": format!("file://{}", file.display()) }));
    }

    /// A command of Chromium's DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) {
        self.send("goog/cdp/execute", json!({ "cmd": command, "params": parameters }));
    }

    /// The value of a JavaScript expression, awaited if it is a promise.
    pub fn evaluate(&self, expression: &str) -> Value {
        self.send("execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    pub fn wait_until(&self, condition: &str) {
        self.evaluate(&format!(
            "new Promise(function poll(done) {{ {condition} ? done() : setTimeout(poll, 10, done) }})"
        ));
    }

    pub fn text(&self, selector: &str) -> String {
        let text = self.evaluate(&format!("document.querySelector({selector:?}).textContent"));
        text.as_str().unwrap().into()
    }

    pub fn click(&self, selector: &str) {
        let found = self.send("element", json!({ "using": "css selector", "value": selector }));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.send(&format!("element/{id}/click"), json!({}));
    }

    /// Presses each of `keys` in turn.
    pub fn press(&self, keys: &str) {
        let strokes = keys.chars().flat_map(|key| {
            ["keyDown", "keyUp"].map(|stroke| json!({ "type": stroke, "value": key }))
        });
        let keyboard = json!({ "type": "key", "id": "keys", "actions": Value::from_iter(strokes) });
        self.send("actions", json!({ "actions": [keyboard] }));
    }

    /// What has reached the console since the last call.
    pub fn console(&self) -> Vec<String> {
        self.log("browser")
    }

    /// The addresses requested since the last call.
    pub fn requests(&self) -> Vec<String> {
        let address = |entry: String| {
            let event = &serde_json::from_str::<Value>(&entry).unwrap()["message"];
            let url = event["params"]["request"]["url"].as_str();
            url.filter(|_| event["method"] == "Network.requestWillBeSent").map(String::from)
        };
        self.log("performance").into_iter().filter_map(address).collect()
    }

    fn log(&self, kind: &str) -> Vec<String> {
        let entries = self.send("se/log", json!({ "type": kind }));
        let entries = entries.as_array().unwrap().iter();
        entries.map(|entry| entry["message"].as_str().unwrap().into()).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = minreq::delete(&self.session).send();
    }
}

fn post(address: &str, body: &Value) -> Value {
    let response = minreq::post(address).with_body(body.to_string()).send().unwrap();
    let mut reply: Value = serde_json::from_slice(response.as_bytes()).unwrap();
    assert_eq!(response.status_code, 200, "{body}: {reply}");
    reply["value"].take()
}
