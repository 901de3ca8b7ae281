// Dash loads these scripts in alphabetical order. They share this namespace and nothing else.
window.lab = {
  // The React side of components/page/native.py.
  Native: ({ markup }) =>
    React.createElement("div", { className: "native", dangerouslySetInnerHTML: { __html: markup } }),

  byId: (id) => document.getElementById(id),
  all: (selector) => document.querySelectorAll(selector),

  // As a login proxy answers. Asking again would not help.
  isSignedOut: ({ status }) => status === 401 || status === 403,

  // These two write only what has changed, which spares the browser a layout. Null removes.
  setAttribute(element, name, value) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  },
  setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  },

  // Handle an event on every element that matches, now or later.
  on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });
  },
};
