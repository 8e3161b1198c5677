package localjudge;

import java.util.*;

/** Why a call cannot be made, as one of the messages in messages/harnesses.ts. */
final class Refusal extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  final transient Map<String, Object> data;

  Refusal(String id, Object... namesAndValues) {
    data = message(id, namesAndValues);
  }

  static Map<String, Object> message(String id, Object... namesAndValues) {
    Map<Object, Object> values = new LinkedHashMap<>();
    for (int index = 0; index < namesAndValues.length; index += 2) values.put(namesAndValues[index], namesAndValues[index + 1]);
    Map<String, Object> message = new LinkedHashMap<>();
    message.put("id", id);
    message.put("values", values);
    return message;
  }

  /** The message of a refusal, or the words of the JDK for any other exception. */
  static Object causeOf(IllegalArgumentException misfit) {
    return misfit instanceof Refusal ? ((Refusal) misfit).data : String.valueOf(misfit.getMessage());
  }

  static List<Object> join(String separatorId, Collection<String> items) {
    List<Object> parts = new ArrayList<>();
    for (String item : items) {
      if (!parts.isEmpty()) parts.add(message(separatorId));
      parts.add(item);
    }
    return parts;
  }
}
