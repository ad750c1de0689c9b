// util.parseArgs: arguments become tokens, and tokens become values.

const { coded, invalidType } = require('common/errors');

/** @typedef {{ type: string, short?: string, multiple?: boolean, default?: unknown }} Option */
/** @typedef {Record<string, Option>} Options */
/** @typedef {Record<string, any>} Token */
/** @typedef {{ options: Options, positionals: boolean, negative: boolean }} Rules */

/** @param {string} code @param {string} message */
const misuse = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** The options in one argument, each as it is written and with the value that is joined to it.
 * @param {string} argument @param {Options} options @returns {string[][]} [name, written, value] */
function optionsIn(argument, options) {
  if (argument.startsWith('--')) {
    const [, name, value] = /^--(.[^=]*)(?:=(.*))?$/s.exec(argument) ?? [];
    return [[name, `--${name}`, value]];
  }
  const [letter, rest] = [argument[1], argument.slice(2)];
  const name = Object.keys(options).find((each) => options[each].short === letter) ?? letter;
  if (rest && options[name]?.type === 'string') {
    return [[name, `-${letter}`, rest]];
  }
  return [[name, `-${letter}`], ...(rest ? optionsIn(`-${rest}`, options) : [])];
}

/** @param {string[]} args @param {Options} options */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  let optionsEnded = false;
  for (let next = 0; next < args.length;) {
    const index = next++;
    if (optionsEnded || !/^-./s.test(args[index])) {
      tokens.push({ kind: 'positional', index, value: args[index] });
    } else if (args[index] === '--') {
      optionsEnded = true;
      tokens.push({ kind: 'option-terminator', index });
    } else {
      for (const [name, rawName, joined] of optionsIn(args[index], options)) {
        const value = joined ?? (options[name]?.type === 'string' ? args[next++] : undefined);
        const inlineValue = value === undefined ? undefined : joined !== undefined;
        tokens.push({ kind: 'option', name, rawName, index, value, inlineValue });
      }
    }
  }
  return tokens;
}

/** @param {Token} token @param {Rules} rules */
function checkOption({ name, rawName, value, inlineValue }, { options, ...allowed }) {
  const positive = allowed.negative ? options[name.replace(/^no-/, '')] : undefined;
  const option = options[name] ?? (positive?.type === 'boolean' && positive);
  if (!option) {
    const advice = ". To specify a positional argument starting with a '-', place it at the end of "
      + `the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    const message = `Unknown option '${rawName}'`;
    throw misuse('UNKNOWN_OPTION', allowed.positionals ? message + advice : message);
  }
  const usage = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'string' && value === undefined) {
    throw misuse('INVALID_OPTION_VALUE', `Option '${usage} <value>' argument missing`);
  }
  if (option.type === 'boolean' && value !== undefined) {
    throw misuse('INVALID_OPTION_VALUE', `Option '${usage}' does not take an argument`);
  }
  if (inlineValue === false && /^-./s.test(value)) {
    const short = rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`;
    throw misuse('INVALID_OPTION_VALUE', `Option '${rawName}' argument is ambiguous.\n`
      + `Did you forget to specify the option argument for '${rawName}'?\n`
      + `To specify an option argument starting with a dash use '--${name}=-XYZ'${short}.`);
  }
}

/** @param {Token} token @param {Rules} rules @param {Record<string, any>} values */
function storeOption(token, rules, values) {
  const isNegated = rules.negative && token.value === undefined && token.name.startsWith('no-');
  token.name = isNegated ? token.name.slice('no-'.length) : token.name;
  const { name, value = !isNegated } = token;
  values[name] = rules.options[name]?.multiple ? [...values[name] ?? [], value] : value;
}

/** @param {Record<string, any>} config */
function parseArgs(config = {}) {
  const { args = require('node/process').process.argv.slice(2), strict = true } = config;
  const { allowPositionals = !strict, allowNegative = false } = config;
  /** @type {Options} */
  const options = { __proto__: null, ...config.options };
  const rules = { options, positionals: allowPositionals, negative: allowNegative };
  const values = Object.create(null);
  for (const [name, { type }] of Object.entries(options)) {
    if (type !== 'string' && type !== 'boolean') {
      throw invalidType(`options.${name}.type`, "('string|boolean')", type);
    }
  }
  const tokens = tokenize(args, options);
  for (const token of tokens) {
    if (token.kind === 'option') {
      if (strict) {
        checkOption(token, rules);
      }
      storeOption(token, rules, values);
    } else if (token.kind === 'positional' && !allowPositionals) {
      const reason = 'This command does not take positional arguments';
      throw misuse('UNEXPECTED_POSITIONAL', `Unexpected argument '${token.value}'. ${reason}`);
    }
  }
  for (const name of Object.keys(options).filter((each) => options[each].default !== undefined)) {
    values[name] ??= options[name].default;
  }
  const positionals = tokens.filter(({ kind }) => kind === 'positional').map(({ value }) => value);
  return { values, positionals, ...(config.tokens && { tokens }) };
}

module.exports = { parseArgs };
