import * as engine from "./engine";
import { keepForOfflineUse } from "./engine/offline";
import "./ui/main";

// For tests, benchmarks and the browser's console. Code under check runs in other origins.
Object.assign(globalThis, { katabox: engine });
keepForOfflineUse();
