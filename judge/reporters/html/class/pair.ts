import { classMessages } from '../../../messages/pages/class.ts';
import { type Cluster, findClusters } from '../../../model/class/clusters.ts';
import { resultsByStudent, studentLabel } from '../../../model/class/named.ts';
import type { SimilarPair } from '../../../model/class/similarity.ts';
import type { Report } from '../../../model/report/report.ts';
import { likenessOf, percent, resultOn } from '../../shared/class-outline.ts';
import type { View } from '../../shared/view.ts';
import { html, type Markup } from '../markup.ts';
import { createOwnerMarker } from './parts.ts';

/** Lists the similar pairs, with those of one cluster under one entry. The script adds the code when a pair is opened. */
export function pairEntries(report: Report, view: View): Markup[] {
  const { pairs = [], copies } = report.similarity ?? {};
  const say = classMessages(view);
  const ownedBy = createOwnerMarker(report);
  const resultsOf = resultsByStudent(report.results);
  const labels = new Map(report.students?.map((student) => [student.id, studentLabel(student)]));
  const nameOf = (id: string): string => labels.get(id) ?? id;

  const pairEntry = (pair: SimilarPair): Markup => {
    const { problem, similarity, left, right } = pair;
    const likeness = likenessOf(pair, report, view);
    const languageOf = (id: string): string | undefined => resultOn(resultsOf(id), problem)?.language;
    return html`<details class="pair" data-pair="${pairs.indexOf(pair)}" data-left="${languageOf(left.student)}" data-right="${languageOf(right.student)}"${ownedBy([left.student, right.student])}>
      <summary><b>${percent(similarity)}</b> ${nameOf(left.student)} <small>${say.and}</small> ${nameOf(right.student)} <small>· ${problem}</small>${likeness && html` <span class="badge undecided">${likeness}</span>`}</summary>
      <div class="comparison"></div>
    </details>`;
  };
  const clusterEntry = ({ students, pairs: linked, copies: groups }: Cluster): Markup => {
    const sameCode = groups.map(
      ({ students: ids, exact }) =>
        html`<small class="members"${ownedBy(ids)}><span class="badge undecided">${say.likeness(exact)}</span> ${ids.map(nameOf).join(', ')}</small>`,
    );
    const highest = Math.max(...linked.map(({ similarity }) => similarity));
    return html`<details class="cluster"${ownedBy(students)}>
      <summary><b>${percent(highest)}</b> ${say.cluster(students.length, linked.length)} <small>· ${linked[0]?.problem} · ${students.map(nameOf).join(', ')}</small>${sameCode}</summary>
      ${linked.map(pairEntry)}
    </details>`;
  };
  return findClusters(pairs, copies).flatMap((cluster) =>
    cluster.students.length > 2 ? clusterEntry(cluster) : cluster.pairs.map(pairEntry),
  );
}
