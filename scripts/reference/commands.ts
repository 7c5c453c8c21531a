import type { Command, Option } from 'commander';
import { COMMANDS } from '../../src/cli/commands.ts';
import { page, table } from './markdown.ts';

const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}`;

/** Every command that calls a gateway has these, so the page names them once. */
const SHARED = ['--url', '--key', '--json'];

function meaningOf({ description, argChoices, defaultValue, mandatory }: Option): string {
  const notes = [
    argChoices && `One of ${argChoices.map((choice) => `\`${choice}\``).join(', ')}`,
    ['string', 'number'].includes(typeof defaultValue) && `By default \`${defaultValue}\``,
    mandatory && defaultValue === undefined && 'Required',
  ];
  return [sentence(description), ...notes].filter(Boolean).join('. ');
}

function blocksOf(command: Command, parents: string): string[] {
  const name = `${parents} ${command.name()}`;
  const operands = command.registeredArguments.map((one) =>
    one.required ? one.name().toUpperCase() : `[${one.name().toUpperCase()}]`,
  );
  const callsGateway = command.options.some(({ long }) => long === '--url');
  const rows = command.options
    .filter(({ long = '', hidden }) => !hidden && !(callsGateway && SHARED.includes(long)))
    .map((option) => [`\`${option.flags}\``, meaningOf(option)]);
  return [
    `### \`${[name, ...operands].join(' ')}\``,
    `${sentence(command.description())}.`,
    ...(rows.length > 0 ? [table(['Option', 'Meaning'], rows)] : []),
    ...command.commands.flatMap((child) => blocksOf(child, name)),
  ];
}

export function commandsPage(): string {
  const groups = Object.entries(COMMANDS).flatMap(([heading, commands]) => [
    `## ${heading.replace(/:$/, '')}`,
    ...commands.flatMap((command) => blocksOf(command, 'sluice')),
  ]);
  return page('Commands', "the command line's definitions", [
    'Commands that call a gateway also take `--url`, `--key` and `--json`. ' +
      '[Command line](../guides/command-line.md) has their exit codes.',
    ...groups,
  ]);
}
