import type { DoctorReport, FrameworkStatus, LanguageStatus } from '../../model/commands/doctor.ts';
import {
  adviseOnConfinement,
  describeExposure,
  findFileLayer,
  LAYERS,
  NODE_PERMISSIONS,
} from '../../model/isolation.ts';
import { counted, formatBytes, formatTime } from '../../model/units.ts';
import { plainText, proseLines } from '../shared/plain-text.ts';
import { noticeLines } from './report.ts';
import { bad, dim, good, strong, type TerminalStyle, warning } from './style.ts';
import { wrap } from './width.ts';

const MESSAGE_INDENT = '      ';

export function renderDoctorReport(report: DoctorReport, style: TerminalStyle): string {
  const { machine, languages } = report;
  const layers = [...LAYERS, ...(machine.isolation.includes(NODE_PERMISSIONS) ? [NODE_PERMISSIONS] : [])];
  const nameWidth = Math.max(...languages.map(({ id }) => id.length));
  const conclusion = describeExposure(machine.isolation) ? adviseOnConfinement(machine) : 'Solutions are confined.';
  const lines = [
    strong(`judge ${report.judgeVersion}`, style),
    `  ${plainText(machine.cpu)}, ${plainText(machine.platform)}`,
    `  ${machine.runner} runner, ${counted(report.jobs, 'job')} at once${machine.approximate ? '; time and memory are approximate' : ''}`,
    '',
    strong('Isolation', style),
    ...layers.map((layer) => layerLine(layer, machine.isolation, style)),
    ...wrap(conclusion, style.columns - 2).map((line) => `  ${line}`),
    '',
    `${strong('Languages', style)}  ${dim('start-up time, base memory and version', style)}`,
    ...languages.flatMap((language) => languageLines(language, nameWidth, style)),
    ...(report.frameworks ? ['', strong('Test frameworks', style)] : []),
    ...(report.frameworks ?? []).flatMap((framework) => frameworkLines(framework, style)),
    ...report.warnings.flatMap((text) => ['', ...noticeLines('warning', text, style)]),
  ];
  return `${lines.join('\n')}\n`;
}

function layerLine(layer: string, isolation: readonly string[], style: TerminalStyle): string {
  if (isolation.includes(layer)) return `  ${good('✓', style)} ${layer}`;
  if (layer === 'private-root' && findFileLayer(isolation)) return `  ${dim(`- ${layer}: not needed`, style)}`;
  return `  ${warning('-', style)} ${layer}: off`;
}

function languageLines(language: LanguageStatus, nameWidth: number, style: TerminalStyle): string[] {
  const { id, state, version = '', startMs = 0, baseMemoryBytes = 0, message = '' } = language;
  const name = plainText(id).padEnd(nameWidth);
  if (state === 'works') {
    const figures = `${formatTime(startMs).padStart(7)} ${formatBytes(baseMemoryBytes).padStart(9)}`;
    return [`  ${good('✓', style)} ${name} ${figures}  ${plainText(version)}`];
  }
  const sign = state === 'broken' ? bad('✗', style) : warning('-', style);
  return [
    `  ${sign} ${name} ${state.padStart(17)}  ${plainText(version)}`.trimEnd(),
    ...explanationLines(message, style),
  ];
}

function frameworkLines({ id, state, version = '', message = '' }: FrameworkStatus, style: TerminalStyle): string[] {
  const name = id.padEnd('unittest'.length);
  if (state === 'found') return [`  ${good('✓', style)} ${name}  ${plainText(version)}`];
  return [`  ${warning('-', style)} ${name}  missing`, ...explanationLines(message, style)];
}

function explanationLines(message: string, style: TerminalStyle): string[] {
  const lines = proseLines(message).flatMap((line) => wrap(line, style.columns - MESSAGE_INDENT.length));
  return lines.map((line) => MESSAGE_INDENT + line);
}
