// This plugin for opencode only listens. It writes the bodies of status reports to a pipe, one a line.
import { constants, openSync, writeSync } from "node:fs"

// An opencode that the agent starts must not report as this one.
const path = process.env.TACKUP_REPORT_PIPE
delete process.env.TACKUP_REPORT_PIPE

// These were set only for opencode's start.
for (const name of process.env.TACKUP_UNTIL_LOADED?.split(" ") ?? []) delete process.env[name]

let pipe
const subagents = new Set()
const failed = new Set()

function report(fields, message) {
  if (message) fields += ":msg=" + Buffer.from(String(message).slice(0, 2000)).toString("base64")
  try {
    pipe ??= openSync(path, constants.O_WRONLY | constants.O_NONBLOCK)
    writeSync(pipe, fields + "\n")
  } catch {} // tackup has gone, and opencode goes on
}

function onStatus(session, status) {
  const named = ":session=" + session
  if (subagents.has(session)) {
    return report((status.type === "idle" ? "state=clear" : "state=working") + ":id=" + session)
  }
  if (status.type === "retry") return report("state=working:retry=" + status.attempt + named, status.message)
  if (status.type === "busy") {
    failed.delete(session)
    return report("state=working" + named)
  }
  if (!failed.has(session)) report("state=done" + named)
}

function onError(session, error) {
  if (!session || subagents.has(session)) return
  failed.add(session)
  if (error?.name === "MessageAbortedError") return report("state=idle")
  const status = error?.data?.statusCode
  report("state=error:session=" + session, (status ? status + " " : "") + (error?.data?.message ?? error?.name))
}

function onEvent({ type, properties }) {
  const dialog = ":id=" + (properties?.requestID ?? properties?.id)
  switch (type) {
    case "session.created":
    case "session.updated":
      return properties.info?.parentID && subagents.add(properties.info.id)
    case "session.status":
      return onStatus(properties.sessionID, properties.status)
    case "session.error":
      return onError(properties.sessionID, properties.error)
    case "permission.asked":
      const wish = "allow " + properties.permission + ": " + properties.patterns
      return report("state=blocked:kind=permission" + dialog, wish)
    case "question.asked":
      return report("state=blocked:kind=question" + dialog, properties.questions?.[0]?.question)
    case "permission.replied":
    case "question.replied":
    case "question.rejected":
      return report("state=clear" + dialog)
  }
}

export const Tackup = async () => {
  if (!path) return {}
  report("state=idle")
  return { event: async ({ event }) => void onEvent(event) }
}
