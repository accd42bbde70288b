-- Sends the raw requests of a file, which a NUL separates, round and round.
local requests, position = {}, 0

function init(args)
  local text, from = assert(io.open(args[1], "rb")):read("*a"), 1
  while from <= #text do
    local to = text:find("\0", from, true)
    requests[#requests + 1] = text:sub(from, to - 1)
    from = to + 1
  end
end

function request()
  position = position % #requests + 1
  return requests[position]
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format('{"replies":%d,"refused":%d,"broken":%d,"seconds":%f,"p50":%f,"p99":%f}\n',
    summary.requests, errors.status, errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
