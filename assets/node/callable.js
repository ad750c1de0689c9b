// Node's older classes are functions, which programs also call without `new`.

/** @template {Function} T @param {T} Class @returns {T} */
function callable(Class) {
  /** @param {T} target @param {unknown} self @param {unknown[]} args */
  function apply(target, self, args) {
    const isInheriting = self instanceof Class;
    return isInheriting ? host.notModelled(`${Class.name}.call`) : Reflect.construct(Class, args);
  }
  return new Proxy(Class, { apply });
}

module.exports = { callable };
