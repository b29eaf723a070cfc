// Adds the few things that scripts expect of a browser, calls the script, and reports how it ended.
(function (script, variables, hasUtils, finish, fail, log, noteInexact) {
  const stringify = JSON.stringify;
  const asText = (value) => (typeof value === "string" ? value : String(stringify(value)));

  const print = (...values) => log(values.map(asText).join(" "));
  globalThis.console = { log: print, info: print, warn: print, error: print, debug: print };

  const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  // regroup turns numbers of one width in bits into those of another.
  const regroup = (numbers, from, to, pad) => {
    const out = [];
    let held = 0, bits = 0;
    for (const number of numbers) {
      if (number < 0 || number >= 1 << from) throw Object.assign(new Error("Invalid character"), { name: "InvalidCharacterError" });
      held = (held << from) | number;
      for (bits += from; bits >= to; held &= (1 << bits) - 1) out.push(held >> (bits -= to));
    }
    return pad && bits > 0 ? [...out, held << (to - bits)] : out;
  };
  globalThis.btoa = (text) => {
    const encoded = regroup(Array.from(String(text), (c) => c.charCodeAt(0)), 8, 6, true).map((n) => digits[n]).join("");
    return encoded.padEnd(Math.ceil(encoded.length / 4) * 4, "=");
  };
  globalThis.atob = (text) =>
    regroup(Array.from(String(text).replace(/\s|=+\s*$/g, ""), (c) => digits.indexOf(c)), 6, 8).map((n) => String.fromCharCode(n)).join("");

  if (hasUtils) {
    const hex = (mark) => (mark === "x" ? Math.floor(Math.random() * 16) : 8 + Math.floor(Math.random() * 4)).toString(16);
    globalThis.utils = Object.freeze({ randomUUID: () => "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, hex) });
  }

  // The engine has no locales, so these answer in one plain form, and the run says so.
  for (const [type, name, plain] of [
    [Number, "toLocaleString", "toString"],
    [Date, "toLocaleString", "toISOString"],
    [Date, "toLocaleDateString", "toDateString"],
    [Date, "toLocaleTimeString", "toTimeString"],
  ]) {
    type.prototype[name] = function () {
      noteInexact(name);
      return this[plain]();
    };
  }

  const browserOnly = ["crypto", "Intl", "URL", "URLSearchParams", "TextEncoder", "TextDecoder", "DOMParser", "Blob", "CompressionStream",
    "DecompressionStream", "structuredClone", "setTimeout", "queueMicrotask", "performance", "WeakRef"];
  const explain = (error) => {
    if (!(error instanceof Error)) return fail("it threw " + asText(error));
    const line = /\bscript:(\d+)/.exec(error.stack);
    const lacking = browserOnly.some((name) => error.message === name + " is not defined");
    fail(error + (line ? " (line " + line[1] + " of the code)" : "") + (lacking ? "; a browser has it and this engine does not, so give the node a stub" : ""));
  };
  const conclude = (result) => {
    let lostNumber = false;
    const watch = (_, value) => ((lostNumber ||= typeof value === "number" && !isFinite(value)), value);
    const text = result === undefined || result === null ? "" : typeof result === "string" ? result : String(stringify(result, watch));
    finish(text, lostNumber);
  };

  try {
    const result = script(variables ? Object.freeze(JSON.parse(variables)) : undefined);
    if (result && typeof result.then === "function") Promise.resolve(result).then(conclude).catch(explain);
    else conclude(result);
  } catch (error) {
    explain(error);
  }
});
