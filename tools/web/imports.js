// What the runtime imports from the page. Emscripten reads this file as it links.
addToLibrary({
  gridwright_call_page__deps: ["$UTF8ToString", "$stringToNewUTF8"],
  gridwright_call_page: (request, requestLength, bytes, byteCount) => {
    const [method, argument] = JSON.parse(UTF8ToString(request, requestLength));
    const reply = Module.host[method](argument, HEAPU8.subarray(bytes, bytes + byteCount));
    return stringToNewUTF8(JSON.stringify(reply ?? null));
  },
  gridwright_call_when_hidden__deps: ["$getWasmTableEntry"],
  gridwright_call_when_hidden: (callback) => {
    Module.host.onHidden = getWasmTableEntry(callback);
  },
});
