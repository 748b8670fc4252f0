// Tells a browser that is too old for the page so. It is no module, and uses nothing that is new.

(function () {
  var isRecent = window.AbortSignal && "any" in AbortSignal && "checkVisibility" in Element.prototype && "ariaDisabled" in Element.prototype;
  if (!isRecent) document.documentElement.className = "too-old";
})();
