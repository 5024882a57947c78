// One script serves as the trusted worker and as each sandbox. Its first message says which.
import "./classic";
import type { JudgeStart, SandboxStart } from "../messages";
import { serveAsJudge } from "./judge";
import { serveAsSandbox } from "./sandbox";

self.onmessage = ({ data }: MessageEvent<JudgeStart | SandboxStart>) => {
  self.onmessage = null;
  if (data.role === "sandbox") void serveAsSandbox(data);
  else void serveAsJudge(data);
};
